"""How a model offers shapes. Viewers, figures and the working take a shape, and know nothing of the model."""

from collections.abc import Iterable
from typing import TypeVar

_Shape = TypeVar("_Shape")


class OffersShapes:
    def _shapes(self) -> Iterable[object]:
        """What there is to show of it, such as a Tree or a RuleList."""
        return ()


def shape_of(model: OffersShapes, kind: type[_Shape]) -> _Shape | None:
    return next((shape for shape in model._shapes() if isinstance(shape, kind)), None)
