"""Points on a curve, with noise: data for regression."""

from abc import abstractmethod

import numpy as np

from core.algorithms.filters.expression_syntax import parse_expression
from core.algorithms.filters.expression_values import evaluate
from core.algorithms.generators.shared import RowGenerator, in_batches
from core.compat.arithmetic import EPSILON
from core.compat.random import JavaRandom
from core.dataset.attribute import Attribute
from core.dataset.table import Dataset
from core.scheme.irregular_options import end
from core.scheme.kinds.generator import Draft
from core.scheme.option_types import Real
from core.scheme.options import real, text
from core.support.arrays import Floats

_X = Attribute("x")


class _Curve(RowGenerator):
    amplitude: float = real("-A", 1.0, help="The height of the peak. It multiplies the noise too.")
    min_range: float = end("-R", -10.0, Real(), common=True, help="The least value of x.")
    max_range: float = end("-R", 10.0, Real(), "min_range", common=True, help="The greatest value of x.")
    noise_rate: float = real("-N", 0.0, common=True, help="How much Gaussian noise is added to y. 0 adds none.")
    noise_variance: float = real(
        "-V", 1.0, above=0, help="Multiplies the noise. As in Weka, it acts as a standard deviation, despite its name."
    )

    @abstractmethod
    def _height(self, x: Floats) -> Floats: ...

    def _shape(self) -> tuple[int, int]:
        return self.num_examples, 2

    def _draw(self, random: JavaRandom) -> Draft:
        noise = JavaRandom(self.seed)

        def rows(count: int) -> Floats:
            x = random.fractions(count) * (self.max_range - self.min_range) + self.min_range
            errors = self.amplitude * noise.gaussians(count) * self.noise_rate * self.noise_variance
            return np.column_stack([x, self._height(x) + errors])

        return Draft([_X, Attribute("y")], in_batches(*self._shape(), rows).T)


class MexicanHat(_Curve):
    """Points on the curve y = sin|x| / |x|, which has a peak at 0 and ripples on either side.

    No straight line fits it, so it shows what model trees, nearest neighbours and kernels can do. The noise has the
    standard deviation amplitude × noiseRate × noiseVariance.
    """

    full_name = "weka.datagenerators.classifiers.regression.MexicanHat"

    def _height(self, x: Floats) -> Floats:
        distance = np.abs(x)
        return np.where(distance < EPSILON, self.amplitude, self.amplitude * np.sin(distance) / distance)


class Expression(_Curve):
    """Points on a curve that you give as a formula, in which a1 stands for x.

    The language is that of the filter AddExpression, as in a1^2 - 2*a1. Where the formula is undefined, y is missing.
    The noise has the standard deviation amplitude × noiseRate × noiseVariance.
    """

    full_name = "weka.datagenerators.classifiers.regression.Expression"

    amplitude: float = real("-A", 1.0, help="Multiplies the noise. As in Weka, it leaves the formula's value alone.")
    expression: str = text("-E", "sin(abs(a1)) / abs(a1)", common=True, help="The formula for y, in which a1 is x.")

    def __post_init__(self) -> None:
        super().__post_init__()
        self._height(np.zeros(1))  # so that a fault shows as soon as it is typed

    def _height(self, x: Floats) -> Floats:
        return evaluate(parse_expression(self.expression), Dataset.from_columns("curve", [_X], x[np.newaxis]))
