"""The cross-validation that a scheme runs on its own training rows, and choosing a classifier by it."""

from abc import ABC
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import partial

import numpy as np

from core.compat.random import JavaRandom
from core.dataset.folds import held_out, stratified
from core.dataset.table import Dataset
from core.evaluation.classification import run_test
from core.evaluation.modes import CrossValidation, Mode, Round
from core.scheme.capabilities import Problem
from core.scheme.kinds.classifier import Classifier, Model
from core.scheme.kinds.wrapper import WrapperModel
from core.support.arrays import Floats, Ints
from core.support.errors import counted
from core.support.parallel import SharedTasks


class ChoosingFolds(CrossValidation):
    """As in Weka when it compares classifiers: whatever the seed, each training part is shuffled with the seed 1."""

    def rounds(self, data: Dataset) -> Iterator[Round]:
        rows = dealt_rows(data, self)
        for fold in range(self.folds):
            training, test = held_out(rows, self.folds, fold)
            yield Round(JavaRandom(1).shuffled(training), test)


def dealt_rows(data: Dataset, folds: CrossValidation) -> Ints:
    """Shuffled and stratified: the test rows of one fold after another."""
    return stratified(data, JavaRandom(folds.seed).shuffled(np.arange(len(data))), folds.folds)


def fold_problems(name: str, folds: int, data: Dataset) -> list[Problem]:
    if (rows := int((~np.isnan(data.class_values)).sum())) >= folds:
        return []
    fault = f"{name} deals its training rows into {folds} folds, but it has only {counted(rows, 'row')} with a class"
    return [Problem(f"{fault}. Lower numFolds (-X)." if rows > 1 else f"{fault}.")]


def member_problems(classifiers: Iterable[Classifier], data: Dataset) -> list[Problem]:
    return list(dict.fromkeys(problem for each in classifiers for problem in each.problems(data)))


def errors_of(candidates: Sequence[Classifier], data: Dataset, folds: CrossValidation) -> Floats:
    with SharedTasks(partial(error_of, data, folds), candidates, len(candidates), data.size) as shared:
        return np.array(shared.finish())


def error_of(data: Dataset, mode: Mode, classifier: Classifier, model: Model | None = None) -> float:
    """The percentage of wrong answers; for a numeric class, the root mean squared error."""
    metrics = run_test(classifier, data, mode, model, fold_models=False).metrics
    return metrics.percent(metrics.incorrect) if metrics.is_nominal else metrics.root_mean_squared_error


def lowest(errors: Floats) -> int:
    """The first of equals. A classifier that gave no answer at all comes last."""
    return int(np.where(np.isnan(errors), np.inf, errors).argmin())


@dataclass(frozen=True, eq=False, repr=False)
class ChosenModel(WrapperModel, ABC):
    """The model of the candidate whose error was lowest."""

    errors: Floats
    """Of each candidate."""

    @property
    def measure(self) -> str:
        return "Incorrectly classified (%)" if self.header.class_attribute.is_nominal else "Root mean squared error"

    def tuned(self, scheme: Classifier) -> Classifier:
        """The scheme that made it, with any options that it chose for itself."""
        return scheme

    def _distributions(self, data: Dataset) -> Floats:
        return self.inner.distributions(data)


def command_of(scheme: Classifier, model: Model) -> str:
    """As Weka prints a scheme inside another, which is after it has learnt this model."""
    return (model.tuned(scheme) if isinstance(model, ChosenModel) else scheme).command
