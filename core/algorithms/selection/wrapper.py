"""WrapperSubsetEval: a subset is as good as a classifier is with it."""

from abc import ABC

import numpy as np

from core.algorithms.selection import by_classifier as shared
from core.compat.arithmetic import ratio
from core.compat.random import JavaRandom
from core.dataset.table import Dataset
from core.evaluation.modes import CrossValidation
from core.evaluation.selection import reduced
from core.scheme.capabilities import Problem
from core.scheme.kinds.classifier import Classifier
from core.scheme.options import integer, real
from core.support.arrays import Floats, Ints

MOST_RUNS = 5


def folds() -> int:
    return integer("-F", 5, least=2, common=True, help="The folds of each cross-validation.")


def threshold() -> float:
    return real(
        "-T",
        0.01,
        help="Cross-validate again, up to 5 times, while the scores' deviation is above this share of their mean. "
        "Below 0, do it just once.",
    )


def seed() -> int:
    return integer("-R", 1, help="Seeds the dealing of rows into folds.")


class CrossValidatingEvaluator(shared.ClassifierEvaluator, ABC):
    # A subclass declares these as options.
    folds: int
    threshold: float
    seed: int

    def arguments(self, only_changed: bool = False) -> list[str]:
        """Weka ends these options with `--` even if the classifier has none."""
        return super().arguments(only_changed) + ([] if only_changed or self.classifier.arguments() else ["--"])

    def problems(self, data: Dataset) -> list[Problem]:
        return super().problems(data) or shared.fold_problems(self, self.folds, data)


class WrapperSubsetEval(CrossValidatingEvaluator):
    """Scores a subset by cross-validating a classifier that is given just those attributes.

    Choose the classifier that you mean to use: the default, ZeroR, ignores every attribute, so it selects none. Each
    subset costs several cross-validations, which makes this by far the slowest evaluator. The best merit is the best
    of many tries, so it is too good as an estimate. For a fair one, use AttributeSelectedClassifier.

    After R. Kohavi and G. H. John (1997), "Wrappers for feature subset selection".
    """

    full_name = "weka.attributeSelection.WrapperSubsetEval"
    judges_subsets = True

    classifier: Classifier = shared.classifier()
    folds: int = folds()
    threshold: float = threshold()
    seed: int = seed()
    evaluation_measure: shared.Measure = shared.evaluation_measure()
    class_value: str = shared.class_value()

    def _learn(self, data: Dataset) -> "WrapperScorer":
        return WrapperScorer(self, data)


class WrapperScorer(shared.ClassifierScorer):
    evaluator: CrossValidatingEvaluator

    def __init__(self, evaluator: CrossValidatingEvaluator, data: Dataset) -> None:
        super().__init__(evaluator, data)
        random = JavaRandom(evaluator.seed)
        mode = CrossValidation(evaluator.folds)
        self._runs = [shared.FixedRounds(list(mode.rounds_drawn(data, random))) for _ in range(MOST_RUNS)]

    @property
    def text(self) -> str:
        return (
            f"\tWrapper Subset Evaluator\n{self._classifier_lines}\tSubset evaluation: {self.measure_name}\n"
            f"\tNumber of folds for accuracy estimation: {self.evaluator.folds}\n"
        )

    def scores(self, subset: Ints) -> Floats:
        data = reduced(subset.tolist(), self._data)
        threshold = self.evaluator.threshold
        scores = np.empty(0)
        for run in self._runs:
            scores = np.append(scores, self._score(data, run))
            if threshold < 0 or (len(scores) > 1 and not ratio(scores.std(), scores.mean()) > threshold):
                break
        return scores
