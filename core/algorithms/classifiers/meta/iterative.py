"""What the boosters share: they learn round by round, and their models add up the members' answers."""

from abc import ABC, abstractmethod
from collections import deque
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from typing import NamedTuple

import numpy as np

from core.algorithms.classifiers.meta.ensemble import EnsembleModel
from core.compat.arithmetic import total, totals
from core.compat.elementary import exp
from core.compat.sorting import weka_order
from core.dataset.attribute import Attribute
from core.dataset.table import Dataset
from core.scheme.kinds.classifier import Classifier, Member, Model
from core.support import progress
from core.support.arrays import Floats, run_starts
from core.support.errors import DataError


class Stage(NamedTuple):
    model: Model
    is_ending: bool = False
    """Whether the learner gave up in this round. IterativeClassifierOptimizer does not score such a round."""


class Iterative(Classifier, ABC):
    """A learner that has a usable model after each of its rounds."""

    def _learn(self, data: Dataset) -> Model:
        return last_model(self._stages(data))

    @abstractmethod
    def _stages(self, data: Dataset) -> Iterator[Stage]:
        """After no round, after one, and so on. A round is only made when it is asked for."""


def last_model(stages: Iterable[Stage]) -> Model:
    return deque(stages, maxlen=1)[0].model


@dataclass(frozen=True, eq=False, repr=False)
class StagewiseModel(EnsembleModel):
    """Each member adds to some scores, which have a line for each class and a column for each row."""

    @abstractmethod
    def first_scores(self) -> Floats:
        """Of any row, before the first round."""

    @abstractmethod
    def _added(self, scores: Floats, answers: Iterator[Floats]) -> Floats:
        """The scores once each member's distributions have been counted."""

    @abstractmethod
    def from_scores(self, scores: Floats, data: Dataset) -> Floats:
        """The distributions of these rows."""

    def scores(self, data: Dataset, earlier: Floats | None = None, counted: int = 0) -> Floats:
        """With `earlier`, the scores that the first so many members gave these rows, only the others are asked."""
        scores = self.first_scores()[:, np.newaxis].repeat(len(data), axis=1) if earlier is None else earlier
        others = replace(self, voters=self.voters[counted:])
        return others._added(scores, others.each_answer(data))

    def _distributions(self, data: Dataset) -> Floats:
        return self.from_scores(self.scores(data), data)

    def _shapes(self) -> Iterable[object]:
        return super()._shapes() if self.voters else []


def softmax(scores: Floats) -> Floats:
    """Probabilities in proportion to e to the power of the scores. Both have a line for each class."""
    powers = exp(scores - scores.max(axis=0))
    return np.asarray(powers / class_totals(powers))


def class_totals(lines: Floats) -> Floats:
    """The lines added up in order. `sum` is quicker, but keeps that order only for whole lines stored in turn."""
    return np.asarray(lines.sum(axis=0)) if lines.flags.c_contiguous and lines.shape[1] > 1 else totals(lines.T)


def heaviest(data: Dataset, percent: int) -> Dataset:
    """Enough rows to pass this share of the weight, and any others as heavy as the last."""
    if percent >= 100:
        return data
    order = weka_order(data.weights)[::-1]
    weights = data.weights[order]
    sizes = run_starts(weights)[1:]
    enough = sizes[weights.cumsum()[sizes - 1] > total(data.weights) * (percent / 100)]
    return data.take(order[: enough[0]] if len(enough) else order)


def with_targets(data: Dataset, attribute: Attribute, targets: Floats) -> Dataset:
    """With something else for a member to learn, in the place of the class."""
    return data.with_replaced({data.index_of(data.class_attribute.name)}, lambda _: [(attribute, targets)])


def fitted_regression(booster: str, learner: Classifier, training: Dataset, data: Dataset) -> tuple[Member, Floats]:
    """A member that has learnt from `training`, and the numbers that it predicts for `data`."""
    with progress.stage(0, 0.8):
        model = learner.fit(training)
    with progress.stage(0.8, 1):
        predicted = model.distributions(data)[:, 0]
    if not np.isfinite(predicted).all():
        raise DataError(
            f"{booster} needs a number from each member for every training row, but {learner.short_name()} left one "
            "unanswered or infinite. Remove any infinite values, or choose another classifier."
        )
    return Member(model.after_predicting(data), learner.short_name()), predicted


def refuse_weightless(booster: str, data: Dataset) -> None:
    if not total(data.weights) > 0:
        raise DataError(f"{booster} has nothing to learn from, since the weights of the rows add up to 0 or less.")
