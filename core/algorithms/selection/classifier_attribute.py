"""ClassifierAttributeEval: an attribute is worth what it adds to a classifier's score."""

import numpy as np

from core.algorithms.selection import by_classifier as shared, wrapper
from core.dataset.table import Dataset
from core.scheme.kinds.classifier import Classifier
from core.scheme.kinds.selection import AttributeScorer, positions
from core.scheme.options import integer, switch
from core.support.arrays import Floats


class ClassifierAttributeEval(wrapper.CrossValidatingEvaluator):
    """Scores an attribute by how much it raises the cross-validated score of a classifier.

    The classifier is tested with that attribute alone, and with none. With leaveOneAttributeOut it is tested with all
    the attributes, and with all but that one, so two that can stand in for each other both score about 0. A merit
    below 0 means that the classifier did better without the attribute.

    Choose the classifier that you mean to use: the default, ZeroR, ignores every attribute, so all merits are 0.
    """

    full_name = "weka.attributeSelection.ClassifierAttributeEval"

    leave_one_attribute_out: bool = switch(
        "-L", common=True, help="Score what is lost without the attribute, when all the others are there."
    )
    num_to_evaluate_in_parallel: int = integer(
        "-execution-slots", 1, least=0, inert=True, help="Pukeko shares slow work among the cores by itself."
    )
    classifier: Classifier = shared.classifier()
    folds: int = wrapper.folds()
    threshold: float = wrapper.threshold()
    seed: int = wrapper.seed()
    evaluation_measure: shared.Measure = shared.evaluation_measure()
    class_value: str = shared.class_value()

    def arguments(self, only_changed: bool = False) -> list[str]:
        """Here Weka names the classifier after the options that the wrapper lacks."""
        words = super().arguments(only_changed)
        if only_changed:
            return words
        end = words.index("-F")
        return [*words[2:end], *words[:2], *words[end:]]

    def _learn(self, data: Dataset) -> "GainScorer":
        return GainScorer(wrapper.WrapperScorer(self, data), data, self.leave_one_attribute_out)


class GainScorer(AttributeScorer):
    def __init__(self, subsets: wrapper.WrapperScorer, data: Dataset, leaves_one_out: bool) -> None:
        self.subsets = subsets
        self.data = data
        self.leaves_one_out = leaves_one_out
        self.start = positions(data.predictors if leaves_one_out else [])
        """The subset that each attribute is taken from, or added to."""

    def merits(self) -> Floats:
        before = self.subsets.merit(self.start)
        after = self.subsets.merits_after(self.start, positions(self.data.predictors))
        merits = np.zeros(len(self.data.attributes))
        merits[self.data.predictors] = before - after if self.leaves_one_out else after - before
        return merits

    @property
    def text(self) -> str:
        way = "(leave one out)" if self.leaves_one_out else ""
        return f"\tClassifier feature evaluator {way}\n\n\tUsing {self.subsets.text}\n"
