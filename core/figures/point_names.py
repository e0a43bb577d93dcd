"""The names that stand beside the points of a small table."""

from collections import defaultdict
from typing import NamedTuple

import numpy as np

from core.dataset.table import Dataset
from core.figures.scales import one_line
from core.support.arrays import Floats, Ints

_MOST_NAMED = 30  # points: more names would cover each other


class PointName(NamedTuple):
    x: float
    y: float
    text: str


def point_names(data: Dataset, rows: Ints, xs: Floats, ys: Floats) -> list[PointName]:
    """For rows that are drawn at these places. Rows in one place share a text."""
    if len(rows) > _MOST_NAMED:
        return []
    names = defaultdict(list)
    for row, x, y in sorted(zip(rows.tolist(), xs.tolist(), ys.tolist(), strict=True)):
        if np.isfinite(x + y):
            names[x, y].append(one_line(data.row_name(row), 14))
    return [PointName(x, y, one_line(", ".join(texts), 30)) for (x, y), texts in names.items()]
