"""What SMOreg and GaussianProcesses share: a prediction that is a weighted sum of kernel values, scaled back."""

from abc import ABC
from dataclasses import dataclass

import numpy as np

from core.algorithms.classifiers.functions.inputs import Coding
from core.algorithms.classifiers.functions.smo.machine import Machine
from core.algorithms.classifiers.functions.smo.scaling import ClassScale, Scaling
from core.dataset.attribute import Kind
from core.dataset.table import Dataset
from core.scheme.capabilities import NOMINAL_OR_NUMBER, Capabilities
from core.scheme.kinds.classifier import Model
from core.support.arrays import Floats
from core.support.errors import counted

CAPABILITIES = Capabilities(
    attributes=NOMINAL_OR_NUMBER, classes=frozenset({Kind.NUMERIC, Kind.DATE}), needs_rows=True, splits_labels=True
)


@dataclass(frozen=True, eq=False, repr=False)
class KernelRegression(Model, ABC):
    coding: Coding
    scaling: Scaling
    class_scale: ClassScale
    machine: Machine

    def _distributions(self, data: Dataset) -> Floats:
        outputs = self.machine.outputs(self.coding.apply(data))
        return outputs[:, np.newaxis] * self.class_scale.slope + self.class_scale.offset

    def size(self) -> str:
        return counted(len(self.machine.coefficients), "weight" if self.machine.formula.is_linear else "support vector")
