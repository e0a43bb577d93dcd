"""The option filterType, which SMO, SMOreg and GaussianProcesses share."""

from enum import Enum
from typing import NamedTuple

import numpy as np

from core.algorithms.classifiers.functions.inputs import Coding, coded
from core.algorithms.classifiers.functions.smo.standardizing import ExactStandardize
from core.algorithms.filters.unsupervised.attribute.nominal_to_binary import NominalToBinary
from core.algorithms.filters.unsupervised.attribute.replace_missing import ReplaceMissingValues
from core.algorithms.filters.unsupervised.attribute.scaling import Normalize
from core.dataset.table import Dataset
from core.scheme.options import word_choice


class Scaling(Enum):
    NORMALIZE = "Normalize training data"
    STANDARDIZE = "Standardize training data"
    NONE = "No normalization/standardization"

    @property
    def tag(self) -> str:
        """What a model's text puts before the name of a column."""
        return {Scaling.NORMALIZE: "(normalized) ", Scaling.STANDARDIZE: "(standardized) "}.get(self, "")

    def coded(self, learner: str, data: Dataset) -> tuple[Coding, Dataset]:
        """With no missing values and no labels, and scaled. A numeric class is scaled too."""
        scaler = Normalize if self is Scaling.NORMALIZE else ExactStandardize
        scalers = [] if self is Scaling.NONE else [scaler(ignore_class=True)]
        return coded(learner, data, [ReplaceMissingValues(), NominalToBinary(), *scalers])


def filter_type(explanation: str) -> Scaling:
    words = {str(number): member for number, member in enumerate(Scaling)}
    return word_choice("-N", words, Scaling.NORMALIZE, common=True, help=explanation)


class ClassScale(NamedTuple):
    """The way back from a scaled class: output × slope + offset."""

    slope: float
    offset: float

    @staticmethod
    def between(raw: Dataset, scaled: Dataset) -> "ClassScale":
        """The line through the first row and the first that differs from it."""
        values = raw.class_values
        outputs = scaled.class_values
        other = int(np.argmax(outputs != outputs[0]))
        slope = float((values[0] - values[other]) / (outputs[0] - outputs[other])) if other else 1.0
        return ClassScale(slope, float(values[0] - slope * outputs[0]))
