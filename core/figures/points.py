"""Rasterising points with NumPy, which takes milliseconds where a plotting library takes seconds."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from enum import Enum
from functools import lru_cache

import numpy as np

from core.figures.colouring import Rgba, channels
from core.support.arrays import Floats, Ints

_SOLID = 0.8  # a pixel that a point covers less than this much is part of its soft rim
_CROWD = 3000


class Shape(Enum):
    DOT = "●"
    RING = "○"
    CROSS = "×"
    SQUARE = "□"


@dataclass(frozen=True, eq=False)
class Points:
    """Points of one shape and size, at places from 0 to 1. Later ones lie on top."""

    x: Floats
    y: Floats
    rgba: Rgba
    diameter: float
    """In pixels of the screen."""
    shape: Shape = Shape.DOT


def dot_diameter(count: int) -> float:
    """The more points, the smaller."""
    return float(min(9, max(2, 16 / max(count, 1) ** 0.15)))


@lru_cache(maxsize=2)
def shuffled_rows(count: int, seed: int = 1) -> Ints:
    """An order to draw in. In that of a file sorted by class, the last class would hide the others."""
    return np.random.default_rng(seed).permutation(count)


def pixels(layers: Sequence[Points], width: int, height: int, zoom: float = 1) -> Rgba:
    """An image with a clear background, top line first. `zoom` is its pixels to each pixel of the screen."""
    border = max((_reach(layer.diameter * zoom) for layer in layers), default=0)
    stride = width + 2 * border + 1
    image = np.zeros((height + 2 * border + 1) * stride, dtype=np.uint32)
    solids = []
    for layer in layers:
        lines = ((1 - layer.y) * height).astype(np.intp) + border
        spots = lines * stride + (layer.x * width).astype(np.intp) + border
        rgba = layer.rgba
        if len(spots) > _CROWD:
            seen = _uppermost(spots, len(image))
            spots = spots[seen]
            rgba = rgba[seen]
        down, across, cover = _footprint(layer.shape, layer.diameter * zoom)
        steps = down * stride + across
        is_solid = cover >= _SOLID
        rims = rgba[:, None].repeat((~is_solid).sum(), axis=1)
        channels(rims)[..., 3] = cover[~is_solid] * 255
        image[spots[:, None] + steps[~is_solid]] = rims
        solids.append((spots, steps[is_solid], rgba))
    for spots, steps, rgba in solids:  # after all the rims, which would make holes in them
        image[spots[:, None] + steps] = rgba[:, None]
    return image.reshape(-1, stride)[border : border + height, border : border + width].copy()


def _uppermost(spots: Ints, size: int) -> Ints:
    """Of the points on one pixel, only the last can be seen."""
    last = np.full(size, -1, dtype=np.int32)
    last[spots] = np.arange(len(spots), dtype=np.int32)
    return np.sort(last[last >= 0]).astype(np.intp)


def _reach(diameter: float) -> int:
    return math.ceil(diameter / 2)


@lru_cache(maxsize=64)
def _footprint(shape: Shape, diameter: float) -> tuple[Ints, Ints, Floats]:
    """The pixels that a point touches, counted from its middle, and how much of each it covers."""
    reach = _reach(diameter)
    radius = diameter / 2
    half_line = min(max(0.5, diameter / 13), 1.0)
    down, across = np.mgrid[-reach : reach + 1, -reach : reach + 1]
    round_distance, square_distance = np.hypot(down, across), np.maximum(abs(down), abs(across))
    depth = {
        Shape.DOT: radius - round_distance,
        Shape.RING: half_line - abs(round_distance - radius + half_line),
        Shape.CROSS: np.minimum(half_line - abs(abs(down) - abs(across)) / math.sqrt(2), radius - square_distance),
        Shape.SQUARE: half_line - abs(square_distance - int(radius)),
    }[shape]
    cover = (depth + 0.5).clip(0, 1)
    touched = cover > 0.1
    return down[touched], across[touched], cover[touched]
