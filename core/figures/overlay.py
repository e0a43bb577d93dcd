"""The ROC or precision-recall curves of several results, in one picture."""

from collections.abc import Sequence
from dataclasses import dataclass
from enum import Enum

from core.evaluation.curves import FALSE_POSITIVE_RATE, PRECISION, RECALL, TRUE_POSITIVE_RATE
from core.figures.colours import class_colour
from core.support.arrays import Floats

_DASHES = ((), (4.0, 1.5), (1.0, 1.5), (5.0, 1.5, 1.0, 1.5))


class CurveKind(Enum):
    """The value is the name, the two axes, and the name of the area."""

    ROC = "ROC", FALSE_POSITIVE_RATE, TRUE_POSITIVE_RATE, "ROC area"
    PRECISION_RECALL = "Precision-recall", RECALL, PRECISION, "PRC area"

    def __init__(self, title: str, x: str, y: str, area: str) -> None:
        self.title = title
        self.x = x
        self.y = y
        self.area = area


@dataclass(frozen=True, eq=False)
class Trace:
    """One result's curve, with its points in the order of rising threshold."""

    name: str
    number: int
    """Its place among the results, which gives its look."""
    area: str
    x: Floats
    y: Floats
    thresholds: Floats
    matrices: Floats
    """For each point: true positives, false negatives, false positives and true negatives."""

    @property
    def colour(self) -> str:
        return class_colour(self.number)

    @property
    def dashes(self) -> tuple[float, ...]:
        """Lengths of ink and gap, in line widths. They keep curves apart where they overlap, and in grey print."""
        return _DASHES[self.number % len(_DASHES)]


@dataclass(frozen=True, eq=False)
class OverlayPicture:
    kind: CurveKind
    data: str
    label: str
    traces: Sequence[Trace]
    share: float
    """The part of the test rows that is of the class."""

    @property
    def guessing(self) -> tuple[float, float]:
        """The height, at either end, of the line that guessing would follow."""
        return (0, 1) if self.kind is CurveKind.ROC else (self.share, self.share)
