"""A decision boundary: what a model predicts all over the plane of two attributes, under the data's points."""

from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from core.figures.colouring import Rgba, channels, rgba_of
from core.figures.colours import INK
from core.figures.points import Points
from core.figures.scales import one_line
from core.figures.scatter import ScatterPicture
from core.support.arrays import Floats, Ints

_FAINTEST, _STRONGEST = 0.08, 0.5  # opacities. At full strength a region would hide the points of its own class.
_LINE = "#6b7182"  # which shows on both a light and a dark background
_HALO = 2.0  # pixels


@dataclass(frozen=True, eq=False)
class Cells:
    """Slices of an axis."""

    edges: Floats
    """As places from 0 to 1."""
    values: Floats
    """The attribute's value in the middle of each."""

    def at(self, places: Floats) -> Ints:
        return self.edges[1:-1].searchsorted(places)


@dataclass(frozen=True, eq=False)
class Regions:
    across: Cells
    up: Cells
    predictions: Floats
    """By cell up and across, as stored values of the class. NaN where the model has no answer."""
    chances: Floats
    """The probability of each predicted label."""


@dataclass(frozen=True, eq=False, kw_only=True)
class BoundaryPicture(ScatterPicture):
    regions: Regions | None = None
    """None until they have been worked out."""
    method: str = ""
    """Which model made the predictions, and what was done about the other attributes."""

    @property
    def remark(self) -> str:
        if not self.data.class_attribute.is_nominal:
            return f"{self.method} The background shows the predicted value, on the same scale as the points."
        return f"{self.method} The background shows the predicted class: the stronger the colour, the likelier it is."

    def layers(self) -> list[Points]:
        """Each point has a dark rim, to stand out from a region of its own colour."""
        (dots,) = super().layers()
        return [replace(dots, rgba=rgba_of([INK]).repeat(len(dots.rgba)), diameter=dots.diameter + _HALO), dots]

    def backdrop(self, width: int, height: int) -> Rgba | None:
        if self.regions is None:
            return None
        (left, right), (bottom, top) = self.view
        across = self.regions.across.at(left + (np.arange(width) + 0.5) / width * (right - left))
        down = self.regions.up.at(top - (np.arange(height) + 0.5) / height * (top - bottom))
        image: Rgba = self._cell_colours[down][:, across]
        if self.data.class_attribute.is_nominal:
            labels = np.nan_to_num(self.regions.predictions, nan=-1).astype(np.int32)[down][:, across]
            image[1:][labels[1:] != labels[:-1]] = image[:, 1:][labels[:, 1:] != labels[:, :-1]] = rgba_of([_LINE])[0]
        return image

    def reading(self, place: tuple[float, float]) -> str:
        """The prediction at a place, in words."""
        if (regions := self.regions) is None:
            return ""
        across, up = int(regions.across.at(np.array(place[0]))), int(regions.up.at(np.array(place[1])))
        where = ", ".join(
            f"{one_line(scale.attribute.name, 24)} = {one_line(scale.text(value), 24)}"
            for scale, value in zip(self.scales, (regions.across.values[across], regions.up.values[up]), strict=True)
        )
        attribute = self.data.class_attribute
        predicted = regions.predictions[up, across]
        if np.isnan(predicted):
            return f"{where}: no answer"
        chance = f", with probability {regions.chances[up, across]:.3f}" if attribute.is_nominal else ""
        return f"{where}: predicts {one_line(attribute.text(predicted, 3), 32)}{chance}"

    @cached_property
    def _cell_colours(self) -> Rgba:
        assert self.regions is not None
        predictions = self.regions.predictions
        count = self.data.class_count
        confidence = (self.regions.chances * count - 1) / (count - 1) if count > 1 else np.ones(predictions.shape)
        rgba = self.colouring.rgba_for(predictions)
        opacities = _FAINTEST + (_STRONGEST - _FAINTEST) * confidence.clip(0, 1)
        channels(rgba)[..., 3] = 255 * np.where(np.isnan(predictions), 0, opacities)
        return rgba
