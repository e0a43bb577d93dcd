"""A machine for each pair of classes, and how their answers become one."""

from dataclasses import dataclass
from typing import ClassVar

import numpy as np

from core.algorithms.classifiers.functions.inputs import Coding
from core.algorithms.classifiers.functions.smo.coupling import coupled
from core.algorithms.classifiers.functions.smo.kernels import Kernel
from core.algorithms.classifiers.functions.smo.machine import Machine
from core.compat.arithmetic import ratio
from core.dataset.attribute import Attribute, Kind
from core.dataset.table import Dataset
from core.scheme.kinds.classifier import Model, certain
from core.support.arrays import Floats
from core.support.errors import counted


@dataclass(frozen=True, eq=False)
class ClassPair:
    """The binary classifier for one pair of classes."""

    stored_as = "Contest"

    first: int
    second: int
    weight: float
    """The weight of the training rows of both classes."""
    machine: Machine | None
    """None if neither class has training rows."""
    calibration: Model | None = None

    def shares(self, outputs: Floats) -> Floats:
        """For each output, how the vote is split between the two classes."""
        if self.calibration is None:
            return certain((outputs > 0).astype(np.intp), 2)
        labels = self.calibration.header.class_attribute.labels
        return self.calibration.distributions(output_table(outputs, np.full(len(outputs), np.nan), labels))


def output_table(outputs: Floats, classes: Floats, labels: tuple[str, ...]) -> Dataset:
    """What a calibrator learns from."""
    attributes = Attribute("pred"), Attribute("class", Kind.NOMINAL, labels)
    return Dataset.from_columns("data", attributes, np.array([outputs, classes], dtype=np.float64)).with_class(1)


@dataclass(frozen=True, eq=False, repr=False)
class SmoModel(Model):
    former_fields: ClassVar = {"contests": "pairs"}

    coding: Coding
    kernel: Kernel
    pairs: tuple[ClassPair, ...]
    tag: str
    """How the columns were scaled, as the text puts it before each name."""
    is_calibrated: bool

    def _distributions(self, data: Dataset) -> Floats:
        table = self.coding.apply(data)
        votes = np.zeros((len(data), data.class_count))
        is_coupled = self.is_calibrated and data.class_count > 2
        for pair in self.pairs:
            if pair.machine:
                shares = pair.shares(pair.machine.outputs(table))
                votes[:, [pair.first, pair.second]] += shares * (pair.weight if is_coupled else 1)
        if is_coupled:
            return coupled(votes, [(pair.first, pair.second, pair.weight) for pair in self.pairs])
        return ratio(votes, votes.sum(axis=1, keepdims=True), 0)

    def size(self) -> str:
        machines = [pair.machine for pair in self.pairs if pair.machine]
        if self.kernel.formula.is_linear:
            return counted(sum(int(np.count_nonzero(each.coefficients)) for each in machines), "weight")
        return counted(sum(len(each.vectors) for each in machines), "support vector")

    def __str__(self) -> str:
        labels = self.header.class_attribute.labels
        text = f"SMO\n\nKernel used:\n  {self.kernel.description}\n\n"
        for pair in self.pairs:
            text += f"Classifier for classes: {labels[pair.first]}, {labels[pair.second]}\n\n"
            text += pair.machine.text(self.tag) if pair.machine else "BinarySMO: No model built yet.\n"
            if pair.calibration:
                text += f"\n\nCalibration model fit to the output:\n{pair.calibration}"
            elif self.is_calibrated:
                text += "\n\nNo calibration model has been fit.\n"
            text += "\n\n"
        return text
