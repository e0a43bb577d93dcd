"""RemoveMisclassified: drop the rows that a classifier gets wrong."""

from dataclasses import replace
from itertools import count
from typing import Self

import numpy as np

from core.algorithms.classifiers.rules.zero_r import ZeroR
from core.dataset.folds import held_out, stratified
from core.dataset.table import Dataset
from core.scheme.capabilities import EVERY_KIND, Capabilities, Problem
from core.scheme.kinds.classifier import Classifier, predicted_values
from core.scheme.kinds.filter import RowFilter
from core.scheme.options import integer, nested, real, switch
from core.support import progress
from core.support.arrays import Ints, Mask


class RemoveMisclassified(RowFilter):
    """Removes the rows that a classifier gets wrong, which may be outliers or wrongly labelled.

    The classifier then learns again from the rows that are left, and so on, until it gets them all right or
    maxIterations is reached. With invert, you see the rows that would go.

    Any classifier scores better on what is left, since the hard rows have gone from its test as well. For an honest
    score, use the filter inside a FilteredClassifier, where it removes training rows only.
    """

    full_name = "weka.filters.unsupervised.instance.RemoveMisclassified"
    capabilities = Capabilities(classes=EVERY_KIND, attribute_weights=True)

    classifier: Classifier = nested("-W", ZeroR(), base=Classifier, common=True, help="What judges the rows.")
    class_index: int = integer(
        "-C", -1, least=-1, help="The attribute to predict, counted from 0, unlike in other filters; -1 for the class."
    )
    num_folds: int = integer(
        "-F", 0, common=True, help="With 2 or more, judge each row by cross-validation. That also reorders the rows."
    )
    threshold: float = real("-T", 0.1, least=0, help="A predicted number is right if it is at most this far off.")
    max_iterations: int = integer("-I", 0, common=True, help="The most passes over the data; 0 for no limit.")
    invert: bool = switch("-V", common=True, help="Keep the rows that are wrong, and remove the others.")

    @property
    def is_supervised(self) -> bool:
        return True

    def problems(self, data: Dataset) -> list[Problem]:
        if self.class_index >= len(data.attributes):
            last = len(data.attributes) - 1
            return [Problem(f"classIndex (-C) counts from 0, so it can be {last} at most, not {self.class_index}.")]
        return super().problems(data) or self.classifier.problems(self._targeted(data))

    def settled(self, data: Dataset) -> Self:
        return replace(self, classifier=self.classifier.settled(self._targeted(data)))

    def _targeted(self, data: Dataset) -> Dataset:
        return data if self.class_index < 0 else data.with_class(self.class_index)

    def _rows_of(self, data: Dataset) -> Dataset:
        targeted = self._targeted(data)
        rows = np.arange(len(data))
        dropped = [rows[:0]]
        for done in range(self.max_iterations) if self.max_iterations > 0 else count():
            if len(rows) < max(1, self.num_folds):
                break
            with progress.stage(1 - 0.7**done, 1 - 0.7 ** (done + 1), f"Pass {done + 1}"):
                rows, is_right = self._judged(targeted, rows)
            if is_right.all():
                break
            dropped.append(rows[~is_right])
            rows = rows[is_right]
        return data.take(np.concatenate(dropped) if self.invert else rows)

    def _judged(self, data: Dataset, rows: Ints) -> tuple[Ints, Mask]:
        """The rows in the order in which they are tested, and whether each is predicted rightly."""
        folds = self.num_folds
        if folds < 2:
            return rows, self._is_right(data, rows, rows)
        rows = stratified(data, rows, folds)
        verdicts = []
        for fold in range(folds):
            with progress.stage(fold / folds, (fold + 1) / folds):
                verdicts.append(self._is_right(data, *held_out(rows, folds, fold)))
        return rows, np.concatenate(verdicts)

    def _is_right(self, data: Dataset, training: Ints, test: Ints) -> Mask:
        is_nominal = data.class_attribute.is_nominal
        with progress.stage(0, 0.8):
            model = self.classifier.fit(data.take(training))
        with progress.stage(0.8, 1):
            predicted = predicted_values(model.distributions(data.take(test)), is_nominal)
        actual = data.class_values[test]
        tolerance = 0 if is_nominal else self.threshold
        return (predicted >= actual - tolerance) & (predicted <= actual + tolerance)
