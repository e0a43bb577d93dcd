"""ZeroR: predict the same for every row."""

from dataclasses import dataclass

import numpy as np

from core.arrays import Floats
from core.classifiers.base import Classifier, Model
from core.compat.arithmetic import ratio, total
from core.compat.numbers import java_double
from core.dataset.table import Dataset
from core.scheme.capabilities import ALL_BUT_STRINGS, Capabilities


class ZeroR(Classifier):
    """Ignores the attributes, and predicts the most frequent class, or the mean of a numeric class.

    It is the baseline: a classifier that does no better than ZeroR has learnt nothing from the attributes.
    """

    full_name = "weka.classifiers.rules.ZeroR"
    capabilities = Capabilities(classes=ALL_BUT_STRINGS)

    def _learn(self, data: Dataset) -> Model:
        return ZeroRModel(data.header(), prior(data))


def prior(data: Dataset) -> Floats:
    """What to expect of a row before looking at it: the class shares, each count starting at 1, or the mean."""
    known = ~np.isnan(data.class_values)
    weights = data.weights[known]
    if not data.class_attribute.is_nominal:
        return ratio(np.array([total(data.class_values[known] * weights)]), total(weights), otherwise=0.0)
    counts = np.ones(data.class_count)
    np.add.at(counts, data.classes[known], weights)
    return counts / total(np.append(data.class_count, weights))


@dataclass(frozen=True, eq=False, repr=False)
class ZeroRModel(Model):
    prediction: Floats

    def _distributions(self, data: Dataset) -> Floats:
        return np.tile(self.prediction, (len(data), 1))

    def reason(self, case: Dataset) -> str:
        if self.header.class_attribute.is_nominal:
            return (
                "ZeroR ignores the values. These are the shares of the classes in training, each count starting at 1."
            )
        return "ZeroR ignores the values, and predicts the mean of the training rows."

    def __str__(self) -> str:
        attribute = self.header.class_attribute
        value = attribute.labels[self.prediction.argmax()] if attribute.is_nominal else java_double(self.prediction[0])
        return f"ZeroR predicts class value: {value}"


@dataclass(frozen=True, eq=False, repr=False)
class StandInModel(ZeroRModel):
    """What another scheme gives when the class is the only attribute."""

    preface: str

    def __str__(self) -> str:
        return self.preface + super().__str__()


def stand_in(name: str, data: Dataset) -> Model:
    warning = "Warning: No model could be built, hence ZeroR model is used:"
    return StandInModel(data.header(), prior(data), f"{name}\n{'=' * len(name)}\n\n{warning}\n\n")
