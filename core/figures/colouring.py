"""Points coloured by an attribute: by its labels, or from blue to orange by its numbers."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from core.dataset.table import Dataset
from core.figures.colours import NO_CLASS, SCALE, Key, class_colour, class_key
from core.figures.scales import Scale, one_line
from core.support.arrays import Floats

Rgba = NDArray[np.uint32]
"""Colours as numbers whose bytes are red, green, blue and opacity."""

_SHADES = 128
_MOST_COLOURS = 1000  # further labels repeat them


@dataclass(frozen=True, eq=False)
class Colouring:
    data: Dataset
    index: int | None

    @property
    def title(self) -> str:
        return "" if self.index is None else one_line(self.data.attributes[self.index].name, 32)

    @cached_property
    def scale(self) -> Scale | None:
        """For colours that stand for numbers."""
        if self.index is None or not self.data.attributes[self.index].is_numeric:
            return None
        scale = Scale.of(self.data.attributes[self.index], self.data.column(self.index))
        return None if np.isnan(scale.low) else scale

    @property
    def key(self) -> Key:
        if self.index is None:
            return []
        labels = class_key(self.data.attributes[self.index].labels)
        return labels + ([("missing", NO_CLASS)] if np.isnan(self.data.column(self.index)).any() else [])

    @cached_property
    def rgba(self) -> Rgba:
        """One for each row."""
        if self.index is None:
            return rgba_of([class_colour(0)]).repeat(len(self.data))
        return self.rgba_for(self.data.column(self.index))

    def rgba_for(self, values: Floats) -> Rgba:
        """For any values of the attribute, such as predicted ones."""
        assert self.index is not None
        attribute = self.data.attributes[self.index]
        if attribute.is_numeric:
            palette = _shades()
            shares = Scale.of(attribute, self.data.column(self.index)).shares(values)
            codes = np.rint(shares.clip(0, 1) * (_SHADES - 1))
        else:
            palette = rgba_of([class_colour(code) for code in range(min(len(attribute.labels), _MOST_COLOURS))])
            codes = values if len(attribute.labels) <= _MOST_COLOURS else values % _MOST_COLOURS
        return np.append(palette, rgba_of([NO_CLASS]))[np.where(np.isnan(codes), -1, codes).astype(np.intp)]


def channels(rgba: Rgba) -> NDArray[np.uint8]:
    """The same colours, with a last axis for red, green, blue and opacity."""
    return np.ascontiguousarray(rgba).view(np.uint8).reshape(*rgba.shape, 4)


def rgba_of(colours: list[str]) -> Rgba:
    return np.frombuffer(bytes.fromhex("".join(f"{colour[1:]}ff" for colour in colours)), dtype=np.uint32)


def _shades() -> Rgba:
    stops = np.linspace(0, 1, len(SCALE))
    wanted = np.linspace(0, 1, _SHADES)
    parts = [np.interp(wanted, stops, channel) for channel in channels(rgba_of(list(SCALE))).T]
    return np.column_stack(parts).round().astype(np.uint8).view(np.uint32).ravel()
