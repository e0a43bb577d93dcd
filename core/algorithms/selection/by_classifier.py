"""What the evaluators that test a classifier share: their options, their measures, and the keeping of merits."""

import math
from abc import ABC, abstractmethod
from collections.abc import Iterator
from dataclasses import dataclass
from enum import Enum

import numpy as np

from core.algorithms.classifiers.rules.zero_r import ZeroR
from core.compat.arithmetic import total
from core.dataset.table import Dataset
from core.evaluation.classification import run_test
from core.evaluation.metrics import Metrics
from core.evaluation.modes import CrossValidation, Mode, Round
from core.scheme.capabilities import ALL_BUT_STRINGS, Capabilities, Problem
from core.scheme.kinds.classifier import Classifier
from core.scheme.kinds.selection import Evaluator, SubsetScorer
from core.scheme.options import text, word_choice, wrapped
from core.support import compiled, progress
from core.support.arrays import Floats, Ints
from core.support.errors import listed
from core.support.parallel import SharedTasks


class Measure(Enum):
    DEFAULT = "Default: accuracy (discrete class); RMSE (numeric class)"
    ACCURACY = "Accuracy (discrete class only)"
    RMSE = "RMSE (of the class probabilities for discrete class)"
    MAE = "MAE (of the class probabilities for discrete class)"
    F_MEASURE = "F-measure (discrete class only)"
    AUC = "AUC (area under the ROC curve - discrete class only)"
    AUPRC = "AUPRC (area under the precision-recall curve - discrete class only)"
    CORRELATION = "Correlation coefficient - numeric class only"


_WORDS = dict(zip(("DEFAULT", "ACC", "RMSE", "MAE", "F-MEAS", "AUC", "AUPRC", "CORR-COEFF"), Measure, strict=True))
_BY_CLASS = {
    Measure.F_MEASURE: "F-measure",
    Measure.AUC: "area under the ROC curve",
    Measure.AUPRC: "area under the precision-recall curve",
}


def classifier() -> Classifier:
    return wrapped("-B", ZeroR(), base=Classifier, common=True, help="The classifier to test.")


def evaluation_measure() -> Measure:
    return word_choice("-E", _WORDS, Measure.DEFAULT, common=True, help="The score to go by.")


def class_value() -> str:
    return text(
        "-IRClass",
        label="IRClassValue",
        help="The class, by label or number, whose F-measure or area counts. Without one, their weighted average.",
    )


class ClassifierEvaluator(Evaluator, ABC):
    capabilities = Capabilities(classes=ALL_BUT_STRINGS, needs_rows=True, attribute_weights=True)

    # A subclass declares these as options.
    classifier: Classifier
    evaluation_measure: Measure
    class_value: str

    def arguments(self, only_changed: bool = False) -> list[str]:
        """Weka names the classifier before the other options, and gives the classifier's own last."""
        words = super().arguments(only_changed)
        if only_changed:
            return words
        end = len(words) - (len(inner) + 1 if (inner := self.classifier.arguments()) else 0)
        return [*words[end - 2 : end], *words[: end - 2], *words[end:]]

    def problems(self, data: Dataset) -> list[Problem]:
        if found := super().problems(data) or self.classifier.problems(data):
            return found
        measure = self.evaluation_measure
        target = data.class_attribute
        if measure in ({Measure.CORRELATION} if target.is_nominal else {Measure.ACCURACY, *_BY_CLASS}):
            fault = f"does not suit the {target.kind.value} class '{target.name}'"
            return [Problem(f"The evaluationMeasure '{measure.value}' {fault}. Choose another.")]
        if self.class_value and target.is_nominal and self.class_code(data) is None:
            return [Problem(f"IRClassValue is '{self.class_value}', but the classes are {listed(target.labels, 12)}.")]
        return []

    def class_code(self, data: Dataset) -> int | None:
        labels = data.class_attribute.labels
        codes = {label: code for code, label in enumerate(labels)}
        codes |= {str(code + 1): code for code in range(len(labels))}
        return codes.get(self.class_value)


def fold_problems(evaluator: Evaluator, folds: int, data: Dataset) -> list[Problem]:
    opening = f"{evaluator.short_name()} cross-validates each {'subset' if evaluator.judges_subsets else 'attribute'}."
    return [Problem(f"{opening} {each.message}") for each in CrossValidation(folds).problems(data)]


@dataclass(frozen=True, eq=False)
class FixedRounds(Mode):
    """A test whose rows are dealt once, and used for every subset."""

    dealt: list[Round]

    @property
    def round_count(self) -> int:
        return len(self.dealt)

    def rounds(self, data: Dataset) -> Iterator[Round]:
        return iter(self.dealt)


def quietly_tested(classifier: Classifier, data: Dataset, mode: Mode) -> Metrics:
    with progress.watched(lambda *_: None):  # the progress of thousands of folds is not worth showing
        return run_test(classifier, data, mode, None, fold_models=False).metrics


def error_rate(metrics: Metrics) -> float:
    return metrics.incorrect / metrics.total if metrics.total else math.nan


class ClassifierScorer(SubsetScorer):
    def __init__(self, evaluator: ClassifierEvaluator, data: Dataset) -> None:
        self.evaluator = evaluator
        self._data = data
        self.measure = evaluator.evaluation_measure
        if self.measure is Measure.DEFAULT:
            self.measure = Measure.ACCURACY if data.class_attribute.is_nominal else Measure.RMSE
        self._merits: dict[bytes, float] = {}

    @abstractmethod
    def scores(self, subset: Ints) -> Floats:
        """One for each test of the subset. For accuracy they are error rates."""

    @property
    def measure_name(self) -> str:
        if self.measure in _BY_CLASS:
            code = self.evaluator.class_code(self._data)
            labels = self._data.class_attribute.labels
            return f"{_BY_CLASS[self.measure]} " + ("" if code is None else f"(class value: {labels[code]})")
        if self.measure in (Measure.RMSE, Measure.MAE):
            return self.measure.name + (" (probability estimates)" if self._data.class_attribute.is_nominal else "")
        return "classification accuracy" if self.measure is Measure.ACCURACY else "correlation coefficient"

    @property
    def _classifier_lines(self) -> str:
        tested = self.evaluator.classifier
        options = "".join(f"{word} " for word in tested.arguments())
        return f"\tLearning scheme: {tested.full_name}\n\tScheme options: {options}\n"

    def merit(self, subset: Ints) -> float:
        if (key := subset.tobytes()) not in self._merits:
            self._merits[key] = self._fresh_merit(subset)
        return self._merits[key]

    def merits_after(self, subset: Ints, moves: Ints) -> Floats:
        """The subsets that are new are shared among the cores."""
        subsets = [np.setxor1d(subset, [move]) for move in moves]
        new = [each for each in subsets if each.tobytes() not in self._merits]
        steps = len(self._data.predictors) // 2  # that a search may be expected to take
        with compiled.repeated(steps), SharedTasks(self._fresh_merit, new, len(new), self._data.size) as shared:
            merits = shared.finish(lambda done: f"Trying subset {done + 1} of {len(new)} in this step")
        self._merits |= zip((each.tobytes() for each in new), merits, strict=True)
        return np.array([self.merit(each) for each in subsets])

    def _fresh_merit(self, subset: Ints) -> float:
        with np.errstate(invalid="ignore", over="ignore"):  # another process may be doing this
            scores = self.scores(subset)
        mean = float(total(scores)) / len(scores)
        return {Measure.ACCURACY: 1 - mean, Measure.RMSE: -mean, Measure.MAE: -mean}.get(self.measure, mean)

    def _score(self, data: Dataset, mode: Mode) -> float:
        metrics = quietly_tested(self.evaluator.classifier, data, mode)
        match self.measure:
            case Measure.ACCURACY:
                return error_rate(metrics)
            case Measure.RMSE:
                return metrics.root_mean_squared_error
            case Measure.MAE:
                return metrics.mean_absolute_error
            case Measure.CORRELATION:
                return metrics.correlation
        figures = metrics.by_class
        code = self.evaluator.class_code(self._data)
        by_measure = {Measure.F_MEASURE: figures.f_measure, Measure.AUC: figures.roc_area}
        scores = by_measure.get(self.measure, figures.prc_area)
        return metrics.weighted_average(scores) if code is None else float(scores[code])
