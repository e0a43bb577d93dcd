"""Whether the best result on a data set is significantly better than the others, where they share their folds."""

import numpy as np

from core.compat.arithmetic import ratio
from core.documents.maths import figure
from core.evaluation.modes import CrossValidation
from core.evaluation.predictions import Predictions
from core.evaluation.t_test import PairedTest
from core.results.comparison.rows import BEST, Group, Row
from core.support.arrays import Floats, tally
from core.support.errors import listed

LEVEL = 0.05
SIGNIFICANCE_KEY = (
    f"Significance is by the corrected paired t-test on the folds, at {LEVEL}. "
    "One cross-validation can show only large differences: the Experimenter repeats it."
)


def tests_against_best(group: Group) -> dict[Row, PairedTest]:
    """Of each fold's accuracy, or its RMSE."""
    best = next((row for row in group.rows if row.verdict == BEST), None)
    if best is None or (first := _folded(best)) is None:
        return {}
    overlap = 1 / (len(first.priors) - 1)
    others = {row: _folded(row) for row in group.ranked if row is not best}
    return {
        row: PairedTest.of(_fold_scores(first), _fold_scores(second), overlap, LEVEL)
        for row, second in others.items()
        if second
        and all(
            np.array_equal(getattr(first, part), getattr(second, part), equal_nan=True)
            for part in ("rows", "folds", "actual")
        )
    }


def significance_text(group: Group) -> str:
    """Empty if no result shares its folds with the best."""
    if not (tests := {row: test for row, test in tests_against_best(group).items() if test}):
        return ""
    best = next(row for row in group.rows if row.verdict == BEST)
    lower = "*" if group.is_nominal else "v"

    def named(is_beaten: bool) -> str:
        chosen = {row: test.p for row, test in tests.items() if (test.mark == lower) == is_beaten}
        return listed(
            [f"{row.scheme} (p {'< 0.001' if p < 0.001 else '= ' + figure(p, 3)})" for row, p in chosen.items()], 6
        )

    beaten, close = named(True), named(False)
    parts = [beaten and f"is significantly better than {beaten}", close and f"is not significantly better than {close}"]
    return f"On {group.name}, {best.scheme} {', but '.join(filter(None, parts))}."


def _folded(row: Row) -> Predictions | None:
    return row.result.predictions if row.result and isinstance(row.result.tested.mode, CrossValidation) else None


def _fold_scores(predictions: Predictions) -> Floats:
    is_known = ~np.isnan(predictions.actual)
    folds, weights = predictions.folds[is_known], predictions.weights[is_known]
    with np.errstate(all="ignore"):
        misses = (predictions.predicted - predictions.actual)[is_known]
        sums = tally(folds, weights * (misses == 0 if predictions.is_nominal else misses**2), len(predictions.priors))
        means = ratio(sums, tally(folds, weights, len(predictions.priors)))
    return 100 * means if predictions.is_nominal else np.sqrt(means)
