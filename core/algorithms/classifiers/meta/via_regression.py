"""ClassificationViaRegression: one regression for each class."""

from dataclasses import dataclass
from functools import partial

import numpy as np

from core.algorithms.classifiers.meta.ensemble import built_members, fitted_member
from core.algorithms.classifiers.meta.recoded_class import RecodedEnsemble, indicated
from core.algorithms.classifiers.trees.m5p import M5P
from core.compat.arithmetic import ratio, totals
from core.dataset.attribute import Kind
from core.dataset.table import Dataset
from core.scheme.capabilities import NOMINAL, Capabilities, Problem
from core.scheme.kinds.classifier import Classifier, Member, Model
from core.scheme.options import wrapped
from core.support.arrays import Floats


class ClassificationViaRegression(Classifier):
    """Classifies with a scheme that predicts numbers, such as LinearRegression or M5P.

    For each class, a model learns to predict 1 for the rows of that class and 0 for the others. The class whose model
    gives the highest number wins. To make probabilities, the numbers are cut off at 0 and 1, and divided by their sum.

    With LinearRegression this is called multi-response linear regression.

    After E. Frank, Y. Wang, S. Inglis, G. Holmes and I. H. Witten (1998), "Using model trees for classification".
    """

    full_name = "weka.classifiers.meta.ClassificationViaRegression"
    capabilities = Capabilities(classes=NOMINAL)

    classifier: Classifier = wrapped(
        "-W", M5P(), base=Classifier, common=True, help="The scheme that predicts a number for each class."
    )

    def conflict(self) -> str | None:
        if Kind.NUMERIC in (self.classifier.capabilities.classes or Kind):
            return None
        return (
            f"{self.classifier.short_name()} cannot predict a numeric class, as it would have to here. "
            "Choose a classifier that can, such as LinearRegression or M5P."
        )

    def problems(self, data: Dataset) -> list[Problem]:
        return super().problems(data) or self.classifier.problems(indicated(data, [0], numeric=True))

    def _learn(self, data: Dataset) -> Model:
        data = data.labelled()
        learn = partial(_member, self.classifier, data)
        return ViaRegressionModel(data.header(), built_members(learn, range(data.class_count), data.class_count, data))


def _member(classifier: Classifier, data: Dataset, code: int) -> Member:
    return fitted_member(indicated(data, [code], numeric=True), classifier)


@dataclass(frozen=True, eq=False, repr=False)
class ViaRegressionModel(RecodedEnsemble):
    def _distributions(self, data: Dataset) -> Floats:
        scores = self.answers(data)[:, 0].clip(0, 1)
        return np.nan_to_num(ratio(scores, totals(scores)[:, np.newaxis]))  # one missing number leaves no answer

    def __str__(self) -> str:
        members = (
            f"Classifier for class with index {code}:\n\n{each.model}\n\n" for code, each in enumerate(self.voters)
        )
        return "Classification via Regression\n\n" + "".join(members)
