"""OneRAttributeEval: an attribute is as good as the rule that OneR makes from it."""

from dataclasses import replace

import numpy as np

from core.algorithms.classifiers.rules.one_r import OneR
from core.algorithms.selection.by_classifier import FixedRounds, error_rate, fold_problems, quietly_tested
from core.dataset.table import Dataset
from core.evaluation.metrics import Metrics
from core.evaluation.modes import CrossValidation, Mode, TrainingSet
from core.evaluation.selection import reduced
from core.scheme.capabilities import Problem
from core.scheme.kinds.selection import AttributeScorer, Evaluator
from core.scheme.options import integer, switch
from core.support.arrays import Floats
from core.support.parallel import SharedTasks


class OneRAttributeEval(Evaluator):
    """Scores an attribute by the percentage of rows that OneR gets right with that attribute alone.

    The rule is cross-validated, so an ID does not score well by learning the rows by heart. A useless attribute scores
    about the share of the commonest class, not 0.
    """

    full_name = "weka.attributeSelection.OneRAttributeEval"
    capabilities = OneR.capabilities

    eval_using_training_data: bool = switch(
        "-D", common=True, help="Test each rule on the rows that it was made from, and do not cross-validate."
    )
    seed: int = integer("-S", 1, help="Seeds the dealing of rows into folds.")
    folds: int = integer("-F", 10, least=2, common=True, help="The folds of the cross-validation.")
    minimum_bucket_size: int = integer(
        "-B", 6, least=1, common=True, help="OneR's minBucketSize, for cutting numbers into intervals."
    )

    def problems(self, data: Dataset) -> list[Problem]:
        if (found := super().problems(data)) or self.eval_using_training_data:
            return found
        return fold_problems(self, self.folds, data)

    def _learn(self, data: Dataset) -> "OneRScorer":
        return OneRScorer(self, data)


class OneRScorer(AttributeScorer):
    def __init__(self, evaluator: OneRAttributeEval, data: Dataset) -> None:
        self.evaluator = evaluator
        self.data = data
        self.learner = OneR(min_bucket_size=evaluator.minimum_bucket_size)
        self._mode: Mode = TrainingSet()
        if not evaluator.eval_using_training_data:
            self._mode = FixedRounds(list(CrossValidation(evaluator.folds, evaluator.seed).rounds(data)))

    def alone(self, index: int) -> Dataset:
        """The attribute and the class, held dense, since taking folds from sparse storage is slow."""
        pair = reduced([index], self.data)
        return replace(pair, columns=pair.block([0, 1]))

    def tested(self, index: int) -> Metrics:
        return quietly_tested(self.learner, self.alone(index), self._mode)

    def merits(self) -> Floats:
        predictors = self.data.predictors
        merits = np.zeros(len(self.data.attributes))
        with SharedTasks(self._merit, predictors, len(predictors), self.data.size) as shared:
            merits[predictors] = shared.finish(lambda done: f"Trying attribute {done + 1} of {len(predictors)}")
        return merits

    def _merit(self, index: int) -> float:
        return (1 - error_rate(self.tested(index))) * 100

    @property
    def text(self) -> str:
        evaluator = self.evaluator
        test = f"{evaluator.folds} fold cross validation for evaluating"
        if evaluator.eval_using_training_data:
            test = "training data for evaluation of"
        return (
            f"\tOneR feature evaluator.\n\n\tUsing {test} attributes.\n"
            f"\tMinimum bucket size for OneR: {evaluator.minimum_bucket_size}\n"
        )
