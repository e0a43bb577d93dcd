"""WARD with Euclidean distance, in machine code. Every exact figure is rounded as in `Groups.scatters`.

A small cluster hardly moves the centroid of a large one. The sum of the distances from the large one's rows is a convex
function of the centroid, so it lies above its tangent, and only just. That bounds the link without visiting those rows.
"""

import math
from typing import NamedTuple

import numpy as np

from core.support.arrays import Floats, Ints, Mask
from core.support.compiled import compiled

_MUCH_LARGER = 6  # times: between clusters that are more alike in size, the tangent is too far below
_ROUNDING = 1e-14  # ample for one step of a sum


class Rows(NamedTuple):
    """`values` and `points` have a line for each row. The other arrays go by attribute, and are the `Space`'s."""

    values: Floats
    points: Floats
    is_nominal: Mask
    origins: Floats
    units: Floats
    lows: Floats
    highs: Floats
    magnitude: float
    """The sum of each attribute's largest value, in the units of the points."""


class Clusters(NamedTuple):
    following: Ints
    """For each row, the next member of its cluster, or -1."""
    sizes: Ints
    totals: Floats
    """Of the members' values."""
    scatters: Floats


@compiled
def links(
    rows: Rows, clusters: Clusters, cluster: int, others: Ints, may_bound: bool, found: Floats, is_bound: Mask
) -> None:
    """Fills in `found` and `is_bound`, for each of the others."""
    values, points, is_nominal, origins, units, lows, highs, magnitude = rows
    following, sizes, totals, scatters = clusters
    width = len(origins)
    own, slope, centroid = np.zeros(width), np.zeros(width), np.zeros(width)
    if may_bound:
        _tangent(rows, clusters, cluster, own, slope)
    for place, other in enumerate(others):
        size = sizes[cluster] + sizes[other]
        if may_bound and sizes[cluster] > _MUCH_LARGER * sizes[other]:
            rise = 0.0
            for line in range(width):
                mean = (totals[cluster, line] + totals[other, line]) / size
                centroid[line] = _scaled(mean, is_nominal[line], origins[line], units[line])
                rise += _rise(own[line], centroid[line], is_nominal[line], slope[line])
            if math.isfinite(rise):
                theirs = _add_distances(0.0, points, is_nominal, lows, highs, following, other, centroid)
                rounding = _ROUNDING * (size + width) * (size * magnitude + scatters[cluster] + theirs)
                found[place] = rise + theirs - scatters[other] - rounding
                is_bound[place] = True
                continue
        lower, higher = min(cluster, other), max(cluster, other)
        for line in range(width):
            centroid[line] = totals[lower, line]
        _add_values(centroid, values, following, higher)
        for line in range(width):
            centroid[line] = _scaled(centroid[line] / size, is_nominal[line], origins[line], units[line])
        scatter = _add_distances(0.0, points, is_nominal, lows, highs, following, lower, centroid)
        scatter = _add_distances(scatter, points, is_nominal, lows, highs, following, higher, centroid)
        found[place] = scatter / size * size - scatters[lower] - scatters[higher]


@compiled
def unite(rows: Rows, clusters: Clusters, lower: int, higher: int) -> None:
    """It leaves the sizes to the caller."""
    following = clusters.following
    size = clusters.sizes[lower] + clusters.sizes[higher]
    _add_values(clusters.totals[lower], rows.values, following, higher)
    last = lower
    while following[last] >= 0:
        last = following[last]
    following[last] = higher
    centroid = np.zeros(len(rows.origins))
    _find_centroid(rows, clusters.totals[lower], size, centroid)
    scatter = _add_distances(0.0, rows.points, rows.is_nominal, rows.lows, rows.highs, following, lower, centroid)
    clusters.scatters[lower] = scatter / size * size


@compiled
def _tangent(rows: Rows, clusters: Clusters, cluster: int, centroid: Floats, slope: Floats) -> None:
    """Fills in the cluster's centroid, and the slope of its scatter there."""
    _, points, is_nominal, _, _, lows, highs, _ = rows
    _find_centroid(rows, clusters.totals[cluster], clusters.sizes[cluster], centroid)
    differences = np.zeros(len(centroid))
    row = cluster
    while row >= 0:
        squares = 0.0
        for line in range(len(centroid)):
            differences[line] = _difference(
                centroid[line], points[row, line], is_nominal[line], lows[line], highs[line]
            )
            squares += differences[line] * differences[line]
        if squares > 0:
            for line in range(len(centroid)):
                slope[line] += differences[line] / math.sqrt(squares)
        row = clusters.following[row]


@compiled
def _rise(before: float, after: float, is_nominal: bool, slope: float) -> float:
    """Of the tangent, along one attribute. NaN for a jump, to another label or to a missing value."""
    if before == after or math.isnan(before):
        return 0.0
    return math.nan if is_nominal else slope * (after - before)


@compiled
def _find_centroid(rows: Rows, totals: Floats, size: int, centroid: Floats) -> None:
    for line in range(len(centroid)):
        centroid[line] = _scaled(totals[line] / size, rows.is_nominal[line], rows.origins[line], rows.units[line])


@compiled
def _scaled(mean: float, is_nominal: bool, origin: float, unit: float) -> float:
    """`np.trunc` would be a slow call, in code that is made for any processor."""
    return float(int(mean)) if is_nominal and not math.isnan(mean) else (mean - origin) / unit


@compiled
def _add_values(totals: Floats, values: Floats, following: Ints, row: int) -> None:
    """Those of the row, and of the members that follow it."""
    while row >= 0:
        for line in range(len(totals)):
            totals[line] += values[row, line]
        row = following[row]


@compiled
def _add_distances(
    total: float, points: Floats, is_nominal: Mask, lows: Floats, highs: Floats, following: Ints, row: int, to: Floats
) -> float:
    """Those from the row, and from the members that follow it."""
    while row >= 0:
        squares = 0.0
        for line in range(len(to)):
            difference = _difference(to[line], points[row, line], is_nominal[line], lows[line], highs[line])
            squares += difference * difference
        total += math.sqrt(squares)
        row = following[row]
    return total


@compiled
def _difference(ours: float, theirs: float, is_nominal: bool, low: float, high: float) -> float:
    """As in `Space.differences`, but one with a missing value keeps its sign, for the sake of the slope."""
    if is_nominal:
        return 1.0 if ours != theirs else 0.0
    if not math.isnan(ours - theirs):
        return ours - theirs
    known = theirs if math.isnan(ours) else ours
    if math.isnan(known):
        return high - low
    return known - low if known - low > high - known else known - high
