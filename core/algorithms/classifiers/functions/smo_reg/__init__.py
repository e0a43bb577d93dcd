"""SMOreg: support vector regression."""

from collections.abc import Iterable
from dataclasses import dataclass

import numpy as np

from core.algorithms.classifiers.functions.smo import scaling
from core.algorithms.classifiers.functions.smo.kernels import Kernel, PolyKernel
from core.algorithms.classifiers.functions.smo.regression import CAPABILITIES, KernelRegression
from core.algorithms.classifiers.functions.smo_reg.optimizers import RegOptimizer, RegSMOImproved
from core.compat.numbers import aligned, java_double
from core.dataset.table import Dataset
from core.scheme.kinds.classifier import Classifier, Model
from core.scheme.options import nested, real
from core.scheme.shapes.measures import Measures
from core.support.arrays import Ints
from core.support.errors import DataError


class SMOreg(Classifier):
    """Support vector regression: finds the flattest function that keeps the rows within a narrow tube around it.

    A row outside the tube costs c times its distance, and not the square of that, so outliers pull less than in
    LinearRegression. The kernel decides whether the function can bend. The tube's width is an option of regOptimizer.

    Labels become 0/1 columns, and missing values become means and modes. Every column is scaled to run from 0 to 1,
    and so is the class: the printed weights are on those scales.
    """

    full_name = "weka.classifiers.functions.SMOreg"
    capabilities = CAPABILITIES

    c: float = real("-C", 1.0, above=0, common=True, help="The cost of a row outside the tube. More fits more closely.")
    filter_type: scaling.Scaling = scaling.filter_type(
        "How the columns and the class are scaled first. Without scaling, large values can make learning very slow."
    )
    reg_optimizer: RegOptimizer = nested(
        "-I", RegSMOImproved.as_chosen(), base=RegOptimizer, help="How the machine is found, and how wide its tube is."
    )
    kernel: Kernel = nested("-K", PolyKernel(), base=Kernel, common=True, help="How alike two rows are taken to be.")

    def _learn(self, data: Dataset) -> Model:
        usable = data.take(~np.isnan(data.class_values) & (data.weights != 0))
        if not len(usable):
            raise DataError("SMOreg needs at least one row whose weight is above 0.")
        if usable.class_values.min() == usable.class_values.max():
            raise DataError(
                f"SMOreg needs a class that varies, but all its values in '{data.class_attribute.name}' are the same."
            )
        coding, table = self.filter_type.coded("SMOreg", usable)
        machine, support = self.reg_optimizer.trained(table, self.kernel, self.c)
        scale = scaling.ClassScale.between(usable, table)
        return SmoRegModel(data.header(), coding, self.filter_type, scale, machine, support)


@dataclass(frozen=True, eq=False, repr=False)
class SmoRegModel(KernelRegression):
    support: Ints
    """The positions of the support vectors among the training rows."""

    def _shapes(self) -> Iterable[object]:
        machine = self.machine
        yield Measures({"KernelEvaluations": machine.evaluations, "CacheHits": machine.requests - machine.evaluations})

    def __str__(self) -> str:
        def signed(value: float) -> str:
            return f" {'+' if value >= 0 else '-'} {aligned(abs(value), 12, 4)}"

        coefficients = self.machine.coefficients.tolist()
        if self.machine.formula.is_linear:
            heading = "weights (not support vectors):"
            named = zip(coefficients, self.coding.names, strict=True)
            lines = [f"{signed(weight)} * {self.scaling.tag}{name}\n" for weight, name in named]
        else:
            heading = "Support vectors:"
            placed = zip(coefficients, self.support.tolist(), strict=True)
            lines = [f"{'+' if alpha > 0 else ''}{java_double(alpha)} * k[{row}]\n" for alpha, row in placed]
        constant = signed(-self.machine.bias)
        return f"SMOreg\n\n{heading}\n{''.join(lines)}{constant}\n\n\n\n{self.machine.evaluations_line}"
