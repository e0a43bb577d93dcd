"""Kernels: measures of how alike two rows are, which decide what shapes a boundary or a curve can take."""

import math
from abc import ABC, abstractmethod
from inspect import unwrap
from typing import Any, NamedTuple

import numpy as np

from core.compat.numbers import java_double
from core.dataset.table import Dataset
from core.scheme.base import Scheme
from core.scheme.options import integer, real, switch
from core.support.arrays import Floats
from core.support.compiled import compiled
from core.support.errors import DataError

USUAL_CACHE_SIZE = 250_007


class Formula(NamedTuple):
    """A kernel as plain numbers, for the compiled solvers. `kernel_value` says what they mean."""

    is_radial: bool
    """Whether it depends on the distance between two rows, and not on their dot product."""
    gamma: float = 0.0
    offset: float = 0.0
    exponent: float = 1.0
    is_normalized: bool = False
    is_pearson: bool = False

    @property
    def is_linear(self) -> bool:
        return self == Formula(is_radial=False)

    def values(self, products: Floats, first_squares: Floats, second_squares: Floats) -> Floats:
        """From x·y for many pairs, and their x·x and y·y."""
        return np.asarray(unwrap(kernel_value)(self, products, first_squares, second_squares))

    def matrix(self, table: Dataset, vectors: Dataset) -> Floats:
        """A line for each row of the table, with its kernel value for each of the vectors."""
        columns = table.block(table.predictors)
        others: Any = vectors.columns[np.array(vectors.predictors, dtype=np.intp)]  # dense or sparse
        return self.values((others.T @ columns).T, squared_lengths(table)[:, np.newaxis], squared_lengths(vectors))

    def check(self, squares: Floats, values: Floats) -> None:
        """Refuse training rows that have no kernel values, given each row's x·x, and the values in the rows."""
        if not np.isfinite(4 * self.values(squares, squares, squares)).all():  # no pair gives more than these
            raise DataError(
                "The kernel's values are too large to compute with. Normalize the data, or lower the exponent."
            )
        if not self.is_radial and self.exponent % 1 and values.min(initial=0) < 0:
            raise DataError(
                "An exponent that is not whole needs data with no negative values. "
                "Choose a whole one, or set filterType to normalize the data."
            )


def squared_lengths(table: Dataset) -> Floats:
    """Each row's dot product with itself."""
    columns: Any = table.columns[np.array(table.predictors, dtype=np.intp)]
    return np.asarray((columns * columns).sum(axis=0))


@compiled
def kernel_value(formula: Formula, product: Any, first_square: Any, second_square: Any) -> Any:
    """From x·y, x·x and y·y. Uncompiled, it takes arrays of them too."""
    base = product + formula.offset
    if formula.is_radial:
        squared_distance = first_square - 2 * product + second_square
        if not formula.is_pearson:
            return np.exp(-formula.gamma * squared_distance)  # noqa: TID251 (Numba knows no other)
        distance = formula.gamma * np.sqrt(abs(squared_distance))  # rounding can take it just below 0
        base = 1 + distance * distance
    elif formula.is_normalized:
        squares = (first_square + formula.offset) * (second_square + formula.offset)
        base = base / np.sqrt(squares + (squares == 0))  # a row of zeros gives 0
    exponent = formula.exponent
    if exponent == 1 or exponent == 2:
        power = base if exponent == 1 else base * base
    else:
        power = np.sqrt(base) if exponent == 0.5 else base**exponent  # as in Java, whose last bit it decides
    return 1 / power if formula.is_pearson else power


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


class NormalizedPolyKernel(PolyKernel):
    """The cosine of the angle between two rows, raised to a power.

    It is PolyKernel on rows that have been scaled to length 1, so only a row's direction counts. That suits word
    counts, where a long text should be like a short one on the same subject.
    """

    full_name = "weka.classifiers.functions.supportVector.NormalizedPolyKernel"

    exponent: float = real("-E", 1.0, above=0, common=True, help="Higher powers let the boundary bend more.")
    use_lower_order: bool = switch("-L", common=True, help="Add 1 to each dot product, so that length counts a little.")

    @property
    def formula(self) -> Formula:
        return super().formula._replace(is_normalized=True)

    @property
    def description(self) -> str:
        product, order = ("(<{}>+1)", " with lower order") if self.use_lower_order else ("<{}>", "")
        power = f"^{java_double(self.exponent)}"
        across, first, second = (product.format(each) + power for each in ("x,y", "x,x", "y,y"))
        return f"Normalized Poly Kernel{order}: K(x,y) = {across}/({first}*{second})^(1/2)"


class Puk(Kernel):
    """The Pearson VII function: 1 for equal rows, falling towards 0 with their distance, in a shape that can be set.

    It is 1/2 at a distance of half of sigma. With a large omega it is a bell like RBFKernel; with a small one, distant
    rows still count. The defaults suit normalized data, so it is a good first try for a boundary that bends.

    After B. Üstün, W. J. Melssen and L. M. C. Buydens (2006).
    """

    full_name = "weka.classifiers.functions.supportVector.Puk"

    omega: float = real("-O", 1.0, least=0.002, common=True, help="The smaller, the more slowly its tails fall off.")
    sigma: float = real("-S", 1.0, above=0, common=True, help="The width of the peak. Smaller hugs rows more tightly.")

    @property
    def formula(self) -> Formula:
        factor = 2 * math.sqrt(2 ** (1 / self.omega) - 1) / self.sigma
        return Formula(is_radial=True, gamma=factor, exponent=self.omega, is_pearson=True)

    @property
    def description(self) -> str:
        return "Puk kernel"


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
