"""The formulas of the distances."""

from collections.abc import Sequence

from core.algorithms.distances.metrics import ChebyshevDistance, EuclideanDistance, ManhattanDistance, MinkowskiDistance
from core.documents.maths import Rich, Sup, amount, joined
from core.explain.hooks import distance_formula


@distance_formula.register
def _euclidean(distance: EuclideanDistance, differences: Sequence[str]) -> tuple[Rich, Rich]:
    squares = joined(" + ", ((each, Sup("2")) for each in differences))
    return ("√(Σ difference", Sup("2"), ")"), ("√(", squares, ")")


@distance_formula.register
def _manhattan(distance: ManhattanDistance, differences: Sequence[str]) -> tuple[Rich, Rich]:
    return "Σ difference", joined(" + ", differences)


@distance_formula.register
def _minkowski(distance: MinkowskiDistance, differences: Sequence[str]) -> tuple[Rich, Rich]:
    power, root = Sup(amount(distance.order)), Sup(f"1/{amount(distance.order)}")
    powers = joined(" + ", ((each, power) for each in differences))
    return ("(Σ difference", power, ")", root), ("(", powers, ")", root)


@distance_formula.register
def _chebyshev(distance: ChebyshevDistance, differences: Sequence[str]) -> tuple[Rich, Rich]:
    return "the largest difference", ("max(", joined(", ", differences), ")")
