"""The rows that k-means starts from."""

from enum import Enum

import numpy as np

from core.compat.arithmetic import total
from core.compat.random import JavaRandom
from core.scheme.space import Space
from core.support.arrays import Floats, Ints

_DRAWS_AT_ONCE = 64


class Seeding(Enum):
    RANDOM = "Random"
    PLUS_PLUS = "k-means++"
    CANOPY = "Canopy"
    FARTHEST_FIRST = "Farthest first"


def distinct_rows(
    values: Floats, count: int, random: JavaRandom, besides: Floats | None = None
) -> tuple[list[int], Ints]:
    """Up to `count` random rows that differ from each other and from `besides`; and the order that this leaves."""
    order = np.arange(values.shape[1])
    seen = set() if besides is None else set(map(_row_key, besides.T))
    chosen = []
    for top in range(len(order), 0, -_DRAWS_AT_ONCE):
        bounds = np.arange(top, max(0, top - _DRAWS_AT_ONCE), -1)
        for last, drawn in zip((bounds - 1).tolist(), random.integers(bounds).tolist(), strict=True):
            row = int(order[drawn])
            if (key := _row_key(values[:, row])) not in seen:
                seen.add(key)
                chosen.append(row)
            order[drawn], order[last] = order[last], row
            if len(chosen) == count:
                return chosen, order
    return chosen, order


def plus_plus_rows(values: Floats, space: Space, count: int, seed: int) -> list[int]:
    """Each row after the first is drawn in proportion to its distance from the nearest that was drawn before."""
    random = JavaRandom(seed)
    points = space.points(values)
    rows = [int(random.integers(np.array([values.shape[1]]))[0])]
    distances = np.full(values.shape[1], np.inf)
    while len(rows) < count:
        distances = np.minimum(distances, space.distances(points, points[:, rows[-1:]]))
        if not total(distances) > 0:
            break
        shares = (distances / total(distances)).cumsum()
        shares[-1] = 1
        row = int((shares > random.fractions(1)[0]).argmax())
        if _row_key(values[:, row]) in (_row_key(values[:, each]) for each in rows):
            break  # a row with missing values is some way from itself
        rows.append(row)
    return rows


def _row_key(row: Floats) -> bytes:
    """The same for equal rows, whatever the sign of a zero or the kind of a NaN."""
    return np.where(np.isnan(row), np.inf, row + 0.0).tobytes()
