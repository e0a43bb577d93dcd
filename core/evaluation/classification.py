"""Building a classifier's model and testing it."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from functools import cached_property, partial
from itertools import islice
from time import perf_counter
from typing import NamedTuple

import numpy as np

from core.dataset.table import Dataset
from core.evaluation.answers import Answers, density_figures, pooled
from core.evaluation.curves import ThresholdCurve, threshold_curve
from core.evaluation.metrics import Metrics
from core.evaluation.modes import CrossValidation, Mode, Round, SuppliedTestSet, for_classifier
from core.evaluation.predictions import Predictions
from core.scheme.base import refuse
from core.scheme.capabilities import Problem
from core.scheme.kinds.classifier import Classifier, Model
from core.support import progress
from core.support.arrays import Ints
from core.support.parallel import SharedTasks


@dataclass(frozen=True, eq=False, repr=False)
class Evaluation:
    """One test of a classifier."""

    stored_as = "Trial"

    mode: Mode
    predictions: Predictions
    seconds: float
    fold_models: tuple[str, ...]
    """The text of the model of each fold or split, if that was asked for."""

    def __repr__(self) -> str:
        return f"<{type(self).__name__} on {self.predictions.data.relation}: {self.mode}>"

    @cached_property
    def metrics(self) -> Metrics:
        return Metrics(self.predictions)

    def threshold_curve(self, label: str) -> ThresholdCurve:
        return threshold_curve(self.predictions, label)


@dataclass(frozen=True, eq=False, repr=False)
class FullEvaluation(Evaluation):
    """A test, with the training data and the model of all of it."""

    stored_as = "Result"

    classifier: Classifier
    data: Dataset
    model: Model
    build_seconds: float

    def training_rows(self, fold: int) -> Ints | None:
        """The training rows of a fold or a split. None if `model` itself was tested."""
        return next(islice(self.mode.rounds(self.data), fold, None)).training_rows


def obstacles(classifier: Classifier, data: Dataset, mode: Mode) -> list[Problem]:
    """The problems that can be found before a run starts."""
    if not len(data):
        return [Problem("The data has no rows to learn from.")]
    return classifier.problems(data) or for_classifier(mode, classifier).problems(data)


def evaluate(
    classifier: Classifier,
    data: Dataset,
    mode: Mode | None = None,
    *,
    fold_models: bool = False,
    fit: Callable[[Dataset], Model] | None = None,
) -> FullEvaluation:
    """Build the model of all the data, and test the classifier: by ten-fold cross-validation unless told otherwise.

    `fit` stands in for the classifier's own, for that one model.
    """
    mode = for_classifier(mode or CrossValidation(), classifier)
    refuse(obstacles(classifier, data, mode))
    share = 1 / (1 + mode.round_count)
    with start_test(classifier, data, mode, fold_models) as finish:
        with progress.stage(0, share):
            model, build_seconds = _timed(fit or classifier.fit, data)
        with progress.stage(share, 1):
            evaluation = finish(model)
    return FullEvaluation(
        mode, evaluation.predictions, evaluation.seconds, evaluation.fold_models, classifier, data, model, build_seconds
    )


def build(classifier: Classifier, data: Dataset, row_by_row: bool = False) -> tuple[Model, float]:
    """The model of all the data, and the seconds that it took."""
    return _timed(classifier._fit_row_by_row if row_by_row else classifier.fit, data)


def _timed(fit: Callable[[Dataset], Model], data: Dataset) -> tuple[Model, float]:
    with progress.stage(0, 1, "Building model on training data"):
        started = perf_counter()
        return fit(data), perf_counter() - started


def retest(model: Model, mode: SuppliedTestSet) -> Evaluation:
    """Test a model whose training rows are not at hand, so that there are no priors to compare it with."""
    refuse(mode.problems(model.header))
    started = perf_counter()
    data = mode.test_data(model.header)
    with progress.stage(0, 1, "Testing"):
        distributions = model.distributions(data)
    rows = np.arange(len(data))
    priors = np.full((1, data.class_count), np.nan)
    predictions = Predictions(
        data, rows, np.zeros_like(rows), distributions, priors, density_figures(model, None, data)
    )
    return Evaluation(mode, predictions, perf_counter() - started, ())


def run_test(classifier: Classifier, data: Dataset, mode: Mode, model: Model | None, fold_models: bool) -> Evaluation:
    """`model` is that of all the data, if it has been built."""
    with start_test(classifier, data, mode, fold_models) as finish:
        return finish(model)


@contextmanager
def start_test(
    classifier: Classifier, data: Dataset, mode: Mode, fold_models: bool
) -> Iterator[Callable[[Model | None], Evaluation]]:
    """Start the folds on other cores, while this one builds the model. Yields the function that finishes the test."""
    test_data = mode.test_data(data)
    count = mode.round_count
    test = partial(_test_round, classifier, data, test_data, fold_models)

    def finish(model: Model | None) -> Evaluation:
        started = perf_counter()
        if count > 1:
            rounds = shared.finish(lambda done: f"Fold {done + 1} of {count}")
        else:
            with progress.stage(0, 1, "Testing"):
                rounds = [test(next(mode.rounds(data)), model)]
        texts = tuple(each.model_text for each in rounds if each.model_text is not None)
        return Evaluation(mode, pooled(test_data, [each.answers for each in rounds]), perf_counter() - started, texts)

    with SharedTasks(test, mode.rounds(data), count, data.size) as shared:
        yield finish


class _Tested(NamedTuple):
    answers: Answers
    model_text: str | None
    """Of a model that was built for this round alone, if it is wanted."""


def _test_round(
    classifier: Classifier, data: Dataset, test_data: Dataset, wants_text: bool, rows: Round, model: Model | None = None
) -> _Tested:
    training = data if rows.training_rows is None else data.take(rows.training_rows)
    reuse = model if training is data else None
    learning_share = 0 if reuse else 0.7
    with progress.stage(0, learning_share):
        tested = reuse or classifier.fit(training)
    with progress.stage(learning_share, 1):
        test = test_data if training is data else data.take(rows.test_rows)
        answers = Answers.of(tested, training, test, rows.test_rows)
    return _Tested(answers, str(tested) if wants_text and training is not data else None)
