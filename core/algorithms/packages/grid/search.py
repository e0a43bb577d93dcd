"""The search: a rough look at the whole grid, and then a careful climb from its best point."""

import math
from collections.abc import Callable, Sequence
from enum import Enum
from itertools import product
from typing import Any, NamedTuple

from core.algorithms.packages.grid.axis import Axis
from core.extend import report_progress

ROUGH_FOLDS = 2
CAREFUL_FOLDS = 10


class GridMeasure(Enum):
    CC = "Correlation coefficient"
    RMSE = "Root mean squared error"
    RRSE = "Root relative squared error"
    MAE = "Mean absolute error"
    RAE = "Root absolute error"
    COMB = "Combined = (1-abs(CC)) + RRSE + RAE"
    ACC = "Accuracy"
    WAUC = "Weighted AUC"
    KAP = "Kappa"

    @property
    def is_error(self) -> bool:
        return self.name in ("RMSE", "RRSE", "MAE", "RAE", "COMB")

    def suits(self, is_nominal: bool) -> bool:
        return self.name not in (("CC", "COMB") if is_nominal else ("ACC", "WAUC", "KAP"))

    def of(self, metrics: Any) -> float:
        if self is GridMeasure.COMB:
            return 1 - abs(GridMeasure.CC.of(metrics)) + GridMeasure.RRSE.of(metrics) + GridMeasure.RAE.of(metrics)
        if self is GridMeasure.WAUC:
            return float(metrics.weighted_average(metrics.by_class.roc_area))
        return float(getattr(metrics, _METRICS[self]))


_METRICS = {
    GridMeasure.CC: "correlation",
    GridMeasure.RMSE: "root_mean_squared_error",
    GridMeasure.RRSE: "root_relative_squared_error",
    GridMeasure.MAE: "mean_absolute_error",
    GridMeasure.RAE: "relative_absolute_error",
    GridMeasure.ACC: "accuracy",
    GridMeasure.KAP: "kappa",
}


class GridPoint(NamedTuple):
    x: float
    y: float
    """Its coordinates."""
    folds: int
    score: float
    """NaN if it has none."""


class GridClimb(NamedTuple):
    tried: tuple[GridPoint, ...]
    """In order."""
    best: GridPoint
    extensions: int


def search(
    across: Axis, up: Axis, score: Callable[[float, float, int], float], is_error: bool, most_extensions: int
) -> GridClimb:
    """`score` is given two coordinates and a number of folds."""
    tried: dict[tuple[float, float, int], GridPoint] = {}
    expected = across.size * up.size * ROUGH_FOLDS + 9 * CAREFUL_FOLDS
    sign = -1 if is_error else 1

    def best_of(xs: Sequence[float], ys: Sequence[float], folds: int) -> tuple[GridPoint, bool]:
        """And whether it is any better than the others. Of equals, Weka takes the last, or for an error the first."""
        keys = list(product(xs, ys, [folds]))
        for key in keys:
            if key not in tried:
                report_progress(min(1, len(tried) * ROUGH_FOLDS / expected))
                tried[key] = GridPoint(*key, score(*key))
        points = [tried[key] for key in keys]
        merits = [-math.inf if math.isnan(point.score) else sign * point.score for point in points]
        best = max(zip(merits, points, strict=True), key=lambda each: (each[0], sign * each[1].x, sign * each[1].y))
        return best[1], min(merits) < best[0]

    xs, ys = ([axis.coordinate(place) for place in range(axis.size)] for axis in (across, up))
    best, stands_out = best_of(xs, ys, ROUGH_FOLDS)
    extensions = 0
    while stands_out:
        centre = best
        if (wider := (across.extended(centre.x), up.extended(centre.y))) != (across, up):
            if extensions == most_extensions:
                break
            across, up = wider
            extensions += 1
        best, stands_out = best_of(across.around(centre.x), up.around(centre.y), CAREFUL_FOLDS)
        if (across.place(best.x), up.place(best.y)) == (across.place(centre.x), up.place(centre.y)):
            break
    return GridClimb(tuple(tried.values()), best, extensions)
