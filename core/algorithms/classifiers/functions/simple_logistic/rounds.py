"""Choosing how many rounds to boost for: by cross-validation, by the training error, or by Akaike's criterion."""

from collections.abc import Iterator
from enum import Enum
from typing import NamedTuple

import numpy as np

from core.algorithms.classifiers.functions.simple_logistic.boosting import Examples, boosted, scores_of, steps_of
from core.algorithms.classifiers.meta.iterative import class_totals, softmax
from core.algorithms.classifiers.meta.logistic_round import log_losses
from core.compat.arithmetic import ratio
from core.dataset.folds import held_out, stratified
from core.scheme.kinds.classifier import certain
from core.scheme.shapes.branching import Level
from core.support import progress
from core.support.arrays import Floats, Ints, tally
from core.support.errors import DataError, counted

FOLDS = 5
_NEAR_TIE = 1e-9


class Criterion(Enum):
    ERROR_RATE = "Cross-validated error rate"
    ABSOLUTE_ERROR = "Cross-validated mean absolute error"
    TRAINING_ERROR = "Error rate on the training rows"
    AKAIKE = "Akaike's criterion"


class Choice(NamedTuple):
    rounds: int
    criterion: Criterion
    figures: Floats
    """After no round, after one, and so on."""


class Search(NamedTuple):
    criterion: Criterion
    most: int
    patience: int
    """Roughly, how many rounds it goes on after the best."""
    trim: float

    def choice(self, examples: Examples, rows: Ints, start: Floats) -> Choice:
        """For the model `start`, which is to go on learning from these rows.

        Weka boosts one fold after another, each for no longer than the last, and watches the errors of the folds so
        far. So the search is over as soon as any of those sums has ceased to fall, and the folds can go in step.
        """
        training, tested = self._levels(examples, rows)
        curve = []
        lowest = np.full(len(training), np.inf)
        lowest_at = np.zeros(len(training), dtype=np.intp)
        is_spent = False
        for done, scores in enumerate(self._tested_scores(examples, training, tested, start)):
            sums = self._figures(examples, tested, scores, done).cumsum()
            curve.append(sums[-1])
            if is_spent := done - lowest_at.min() > self.patience + 1:
                break
            if done:
                lowest_at[sums < lowest] = done
                lowest = np.fmin(lowest, sums)
            progress.report(done / (done + self.patience + 1))
        figures = np.array(curve)
        first, last = (1, len(curve) - is_spent) if self.criterion is Criterion.AKAIKE else (0, len(curve))
        best = first + int(figures[first:last].argmin()) if last > first else 0
        return Choice(best, self.criterion, figures / len(training))

    def _levels(self, examples: Examples, rows: Ints) -> tuple[Level, Level]:
        """The rows that each trial learns from, and those that it is scored on. The folds are not shuffled."""
        if self.criterion in (Criterion.TRAINING_ERROR, Criterion.AKAIKE):
            return examples.level([rows]), examples.level([rows])
        training, tested = plain_folds(examples, rows)
        return examples.level(training), examples.level(tested)

    def _tested_scores(self, examples: Examples, training: Level, tested: Level, start: Floats) -> Iterator[Floats]:
        """After each round, from none on, until some trial can make no more."""
        models = start[np.newaxis].repeat(len(training), axis=0)
        yield (scores := scores_of(models, examples.cells, tested))
        for made, lines in boosted(examples, training, models, np.full(len(training), self.most), self.trim):
            if len(made) < len(training):
                return
            scores += steps_of(lines, examples.cells, tested)
            # Adding round by round is quick, but rounds otherwise than the model itself, which would settle ties.
            if len(ties := np.flatnonzero((scores > scores.max(axis=0) - _NEAR_TIE).sum(axis=0) > 1)):
                scores[:, ties] = scores_of(models, examples.cells, tested.reordered(ties))
            yield scores

    def _figures(self, examples: Examples, tested: Level, scores: Floats, rounds: int) -> Floats:
        """For each trial. The lower, the better."""
        probabilities = softmax(scores)
        classes = examples.data.classes.take(tested.rows)
        if self.criterion is Criterion.AKAIKE:
            return 2 * tally(tested.slots, log_losses(probabilities, classes), len(tested)) + 2 * rounds
        if self.criterion is Criterion.ABSOLUTE_ERROR:
            errors = (
                tested.weights * class_totals(np.abs(probabilities - certain(classes, len(scores)).T)) / len(scores)
            )
        else:
            errors = tested.weights * (probabilities.argmax(axis=0) != classes)
        return ratio(tally(tested.slots, errors, len(tested)), tested.totals(), otherwise=0)


def plain_folds(examples: Examples, rows: Ints) -> tuple[list[Ints], list[Ints]]:
    """Each fold's training rows, and its test rows."""
    order = stratified(examples.data, rows, FOLDS)
    training, tested = zip(*(held_out(order, FOLDS, fold) for fold in range(FOLDS)), strict=True)
    return list(training), list(tested)


def require_folds(learner: str, rows: int, advice: str) -> None:
    if rows < FOLDS:
        fault = f"{learner} deals its training rows into {FOLDS} folds, but it has only {counted(rows, 'row')}"
        raise DataError(f"{fault} with a class. {advice}")
