"""Kernels: measures of how alike two rows are, which decide what shapes SMO's boundary can take."""

from abc import ABC, abstractmethod
from typing import NamedTuple

import numpy as np

from core.compat.numbers import java_double
from core.scheme.base import Scheme
from core.scheme.options import integer, real, switch
from core.support.arrays import Floats

USUAL_CACHE_SIZE = 250_007


class Formula(NamedTuple):
    """A kernel as plain numbers, for the compiled solver: e^(−gamma·|x − y|²), or else (x·y + offset)^exponent."""

    is_radial: bool
    gamma: float = 0.0
    offset: float = 0.0
    exponent: float = 1.0

    @property
    def is_linear(self) -> bool:
        return self == Formula(is_radial=False)

    def values(self, products: Floats, first_squares: Floats, second_squares: Floats) -> Floats:
        """From x·y for many pairs, and their x·x and y·y."""
        if self.is_radial:
            return np.exp(-self.gamma * (first_squares - 2 * products + second_squares))
        return (products + self.offset) ** self.exponent


def _cache_size() -> int:
    help_text = "Room for remembered kernel values, best a prime; -1 for none. It changes the speed, not the model."
    return integer("-C", USUAL_CACHE_SIZE, least=-1, most=50_000_000, help=help_text)


class Kernel(Scheme, ABC):
    cache_size: int = _cache_size()

    @property
    @abstractmethod
    def formula(self) -> Formula: ...

    @property
    @abstractmethod
    def description(self) -> str:
        """Its line in the model's text."""


class PolyKernel(Kernel):
    """The dot product of two rows, raised to a power.

    With exponent 1 the boundary is flat, and the model shows a weight for each attribute. With 2 or more it can bend,
    as if every product of that many attributes were an attribute too.
    """

    full_name = "weka.classifiers.functions.supportVector.PolyKernel"

    exponent: float = real("-E", 1.0, above=0, common=True, help="1 gives a flat boundary. Higher powers bend more.")
    use_lower_order: bool = switch(
        "-L", common=True, help="Add 1 before raising to the power, so that products of fewer attributes count too."
    )

    @property
    def formula(self) -> Formula:
        return Formula(is_radial=False, offset=float(self.use_lower_order), exponent=self.exponent)

    @property
    def description(self) -> str:
        product, order = ("<x,y> + 1", " with lower order") if self.use_lower_order else ("<x,y>", "")
        if self.exponent == 1:
            return f"Linear Kernel{order}: K(x,y) = {product}"
        return f"Poly Kernel{order}: K(x,y) = {f'({product})' if order else product}^{java_double(self.exponent)}"


class RBFKernel(Kernel):
    """The radial basis function, or Gaussian kernel: 1 for equal rows, falling towards 0 with their squared distance.

    The boundary can take any shape. The default gamma is so small that it is nearly flat, so try 1 or 10, and a
    larger c in SMO.
    """

    full_name = "weka.classifiers.functions.supportVector.RBFKernel"

    cache_size: int = _cache_size()
    gamma: float = real("-G", 0.01, least=0, common=True, help="The larger, the more tightly the boundary hugs rows.")

    @property
    def formula(self) -> Formula:
        return Formula(is_radial=True, gamma=self.gamma)

    @property
    def description(self) -> str:
        return f"RBF Kernel: K(x,y) = exp(-{java_double(self.gamma)}*(x-y)^2)"
