"""ZeroR: predict the same for every row."""

from dataclasses import dataclass

import numpy as np

from core.compat.numbers import java_double
from core.dataset.table import Dataset
from core.scheme.capabilities import ALL_BUT_STRINGS, Capabilities
from core.scheme.kinds.classifier import Classifier, Model, prior
from core.support.arrays import Floats


class ZeroR(Classifier):
    """Ignores the attributes, and predicts the most frequent class, or the mean of a numeric class.

    It is the baseline: a classifier that does no better than ZeroR has learnt nothing from the attributes.
    """

    full_name = "weka.classifiers.rules.ZeroR"
    capabilities = Capabilities(classes=ALL_BUT_STRINGS)

    def _learn(self, data: Dataset) -> Model:
        return ZeroRModel(data.header(), prior(data))


@dataclass(frozen=True, eq=False, repr=False)
class ZeroRModel(Model):
    prediction: Floats

    def _distributions(self, data: Dataset) -> Floats:
        return np.tile(self.prediction, (len(data), 1))

    def __str__(self) -> str:
        attribute = self.header.class_attribute
        value = attribute.labels[self.prediction.argmax()] if attribute.is_nominal else java_double(self.prediction[0])
        return f"ZeroR predicts class value: {value}"


@dataclass(frozen=True, eq=False, repr=False)
class StandInModel(ZeroRModel):
    """The model that another scheme falls back on when the class is the only attribute."""

    preface: str

    def __str__(self) -> str:
        return self.preface + super().__str__()


def stand_in(name: str, data: Dataset) -> Model:
    return StandInModel(data.header(), prior(data), stand_in_preface(name))


def stand_in_preface(name: str) -> str:
    return f"{name}\n{'=' * len(name)}\n\nWarning: No model could be built, hence ZeroR model is used:\n\n"
