"""WrapperSubsetEval: a subset is as good as a classifier is with it."""

import math
from collections.abc import Iterator
from dataclasses import dataclass
from enum import Enum

import numpy as np

from core.algorithms.classifiers.rules.zero_r import ZeroR
from core.compat.arithmetic import ratio, total
from core.compat.random import JavaRandom
from core.dataset.table import Dataset
from core.evaluation.classification import run_test
from core.evaluation.metrics import Metrics
from core.evaluation.modes import CrossValidation, Mode, Round
from core.scheme.capabilities import ALL_BUT_STRINGS, Capabilities, Problem
from core.scheme.kinds.classifier import Classifier
from core.scheme.kinds.selection import Evaluator, SubsetScorer
from core.scheme.options import integer, real, text, word_choice, wrapped
from core.support import progress
from core.support.arrays import Floats, Ints
from core.support.errors import listed
from core.support.parallel import SharedTasks

MOST_RUNS = 5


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


class WrapperSubsetEval(Evaluator):
    """Scores a subset by cross-validating a classifier that is given just those attributes.

    Choose the classifier that you mean to use: the default, ZeroR, ignores every attribute, so it selects none. Each
    subset costs several cross-validations, which makes this by far the slowest evaluator. The best merit is the best
    of many tries, so it is too good as an estimate. For a fair one, use AttributeSelectedClassifier.

    After R. Kohavi and G. H. John (1997), "Wrappers for feature subset selection".
    """

    full_name = "weka.attributeSelection.WrapperSubsetEval"
    capabilities = Capabilities(classes=ALL_BUT_STRINGS, needs_rows=True, attribute_weights=True)
    judges_subsets = True

    classifier: Classifier = wrapped("-B", ZeroR(), base=Classifier, common=True, help="The classifier to test.")
    folds: int = integer("-F", 5, least=2, common=True, help="The folds of each cross-validation.")
    threshold: float = real(
        "-T",
        0.01,
        help="Cross-validate again, up to 5 times, while the scores' deviation is above this share of their mean. "
        "Below 0, do it just once.",
    )
    seed: int = integer("-R", 1, help="Seeds the dealing of rows into folds.")
    evaluation_measure: Measure = word_choice("-E", _WORDS, Measure.DEFAULT, common=True, help="The score to go by.")
    class_value: str = text(
        "-IRClass",
        label="IRClassValue",
        help="The class, by label or number, whose F-measure or area counts. Without one, their weighted average.",
    )

    def arguments(self, only_changed: bool = False) -> list[str]:
        """Weka names the classifier first, and always ends its own options with `--`."""
        words = super().arguments(only_changed)
        inner = self.classifier.arguments()
        if only_changed:
            return words
        *own, flag, name = words[: -len(inner) - 1] if inner else words
        return [flag, name, *own, "--", *inner]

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
        folds = CrossValidation(self.folds).problems(data)
        return [Problem(f"WrapperSubsetEval cross-validates each subset. {each.message}") for each in folds]

    def class_code(self, data: Dataset) -> int | None:
        labels = data.class_attribute.labels
        codes = {label: code for code, label in enumerate(labels)}
        codes |= {str(code + 1): code for code in range(len(labels))}
        return codes.get(self.class_value)

    def _learn(self, data: Dataset) -> "WrapperScorer":
        return WrapperScorer(self, data)


@dataclass(frozen=True, eq=False)
class _FixedFolds(Mode):
    """A cross-validation whose folds are dealt once, and used for every subset."""

    folds: list[Round]

    @property
    def round_count(self) -> int:
        return len(self.folds)

    def rounds(self, data: Dataset) -> Iterator[Round]:
        return iter(self.folds)


class WrapperScorer(SubsetScorer):
    def __init__(self, evaluator: WrapperSubsetEval, data: Dataset) -> None:
        self.evaluator = evaluator
        self._data = data
        self.measure = evaluator.evaluation_measure
        if self.measure is Measure.DEFAULT:
            self.measure = Measure.ACCURACY if data.class_attribute.is_nominal else Measure.RMSE
        random = JavaRandom(evaluator.seed)
        mode = CrossValidation(evaluator.folds)
        self._runs = [_FixedFolds(list(mode.rounds_drawn(data, random))) for _ in range(MOST_RUNS)]
        self._merits: dict[bytes, float] = {}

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
    def text(self) -> str:
        classifier = self.evaluator.classifier
        return (
            f"\tWrapper Subset Evaluator\n\tLearning scheme: {classifier.full_name}\n"
            f"\tScheme options: {''.join(f'{word} ' for word in classifier.arguments())}\n"
            f"\tSubset evaluation: {self.measure_name}\n"
            f"\tNumber of folds for accuracy estimation: {self.evaluator.folds}\n"
        )

    def merit(self, subset: Ints) -> float:
        if (key := subset.tobytes()) not in self._merits:
            self._merits[key] = self._fresh_merit(subset)
        return self._merits[key]

    def merits_after(self, subset: Ints, moves: Ints) -> Floats:
        """The subsets that are new are shared among the cores."""
        subsets = [np.setxor1d(subset, [move]) for move in moves]
        new = [each for each in subsets if each.tobytes() not in self._merits]
        with SharedTasks(self._fresh_merit, new, len(new), self._data.size) as shared:
            merits = shared.finish(lambda done: f"Trying subset {done + 1} of {len(new)} in this step")
        self._merits |= zip((each.tobytes() for each in new), merits, strict=True)
        return np.array([self.merit(each) for each in subsets])

    def _fresh_merit(self, subset: Ints) -> float:
        with np.errstate(invalid="ignore", over="ignore"):  # another process may be doing this
            scores = self.scores(subset)
        mean = float(total(scores)) / len(scores)
        return {Measure.ACCURACY: 1 - mean, Measure.RMSE: -mean, Measure.MAE: -mean}.get(self.measure, mean)

    def scores(self, subset: Ints) -> Floats:
        """One for each cross-validation. For accuracy they are error rates."""
        assert self._data.class_index is not None
        data = self._data.select([*subset.tolist(), self._data.class_index])
        threshold = self.evaluator.threshold
        scores = np.empty(0)
        for run in self._runs:
            with progress.watched(lambda *_: None):  # the progress of thousands of folds is not worth showing
                evaluation = run_test(self.evaluator.classifier, data, run, None, fold_models=False)
            scores = np.append(scores, self._score(evaluation.metrics))
            if threshold < 0 or (len(scores) > 1 and not ratio(scores.std(), scores.mean()) > threshold):
                break
        return scores

    def _score(self, metrics: Metrics) -> float:
        match self.measure:
            case Measure.ACCURACY:
                return metrics.incorrect / metrics.total if metrics.total else math.nan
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
