"""Box plots: the quartiles of some groups of numbers, side by side."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from core.dataset.attribute import Attribute, label_codes
from core.dataset.summary import MOST_LAYERS, Quartiles
from core.dataset.table import Dataset
from core.figures.colours import NO_CLASS, class_colour
from core.figures.scales import Scale
from core.support.arrays import Floats, distinct
from core.support.errors import DataError, counted

_REACH = 1.5  # interquartile ranges: Tukey's rule for the whiskers
_MOST_OUTLIERS = 300  # that are drawn for one box


@dataclass(frozen=True, eq=False)
class Box:
    name: str
    colour: str
    count: int
    quartiles: Quartiles
    whiskers: tuple[float, float]
    """The furthest values that lie within 1.5 interquartile ranges of the box."""
    outliers: Floats

    @staticmethod
    def of(name: str, colour: str, values: Floats) -> "Box":
        """There must be a value, and all must be finite."""
        quartiles = Quartiles.of(values)
        reach = _REACH * (quartiles.upper - quartiles.lower)
        is_near = (values >= quartiles.lower - reach) & (values <= quartiles.upper + reach)
        far = distinct(values[~is_near])
        far = far[np.linspace(0, len(far) - 1, min(len(far), _MOST_OUTLIERS)).round().astype(np.intp)]
        return Box(name, colour, len(values), quartiles, (values[is_near].min(), values[is_near].max()), far)


@dataclass(frozen=True, eq=False)
class BoxesPicture:
    measured: Attribute
    grouping: str
    """What the boxes' names are values of."""
    boxes: Sequence[Box]

    @cached_property
    def scale(self) -> Scale:
        return Scale.of(self.measured, np.concatenate([[*box.whiskers, *box.outliers] for box in self.boxes]))

    def box_text(self, box: Box) -> str:
        figures = zip(("Lower quartile", "Median", "Upper quartile"), box.quartiles, strict=True)
        lines = [f"{name}: {self.measured.text(value, 3)}" for name, value in figures]
        whiskers = " and ".join(self.measured.text(end, 3) for end in box.whiskers)
        return "\n".join([f"{box.name}: {counted(box.count, 'instance')}", *lines, f"Whiskers: {whiskers}"])


def boxes_by_class(data: Dataset, index: int) -> BoxesPicture:
    """A numeric attribute for each class, or a numeric class for each label of an attribute. Raises DataError."""
    measured, grouping = (index, data.class_index) if data.attributes[index].is_numeric else (data.class_index, index)
    if measured is None or not data.attributes[measured].is_numeric:
        raise DataError("A box plot needs numbers: a numeric attribute, or a numeric class.")
    attribute, values = data.attributes[measured], data.column(measured)
    is_drawn = np.abs(values) < 1e150
    if grouping is None or not data.attributes[grouping].is_nominal:
        boxes = [Box.of("All rows", NO_CLASS, values[is_drawn])] if is_drawn.any() else []
        name = ""
    else:
        labels, codes = data.attributes[grouping].labels, label_codes(data.column(grouping))
        name = data.attributes[grouping].name
        if len(labels) > MOST_LAYERS:
            raise DataError(f"'{name}' has {len(labels)} labels, and a box plot has room for {MOST_LAYERS}.")
        groups = [(code, label, values[is_drawn & (codes == code)]) for code, label in enumerate(labels)]
        by_class = grouping == data.class_index
        boxes = [Box.of(label, class_colour(code * by_class), each) for code, label, each in groups if len(each)]
    if not boxes:
        raise DataError("There are no values to draw.")
    return BoxesPicture(attribute, name, boxes)
