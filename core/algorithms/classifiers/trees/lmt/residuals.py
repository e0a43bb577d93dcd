"""LMT's other way to choose a test: by what the node's model still gets wrong, and not by the class."""

import math
from itertools import pairwise

import numpy as np

from core.algorithms.classifiers.meta.logistic_round import working_responses
from core.compat.arithmetic import EPSILON, ratio
from core.dataset.table import Dataset
from core.scheme.shapes.branching import Level
from core.support.arrays import Floats, Ints, tally

_LEAST_GAIN = 1e-4
_LEAST_IN_BRANCH = 2
_ROUNDING = 1e-9


def residual_tests(data: Dataset, level: Level, probabilities: Floats) -> tuple[Ints, Floats]:
    """For each node, the attribute and the cut that most lower the working responses' squared error; -1 for none."""
    responses, weights = working_responses(probabilities, data.classes[level.rows])
    terms = np.array([weights, weights * responses])
    attributes = np.full(len(level), -1)
    cuts = np.full(len(level), math.nan)
    for slot, (start, stop) in enumerate(pairwise(level.slots.searchsorted(np.arange(len(level) + 1)))):
        own = terms[:, :, start:stop]
        lead = float(_explained(own.sum(axis=2))) + _LEAST_GAIN
        for index in data.predictors:
            values = data.column(index)[level.rows[start:stop]]
            explained, cut = (_by_label if data.attributes[index].is_nominal else _best_cut)(values, own)
            if explained > lead + _ROUNDING:
                attributes[slot] = index
                cuts[slot] = cut
                lead = explained
    return attributes, cuts


def _explained(sums: Floats) -> Floats:
    """The squared error that the means take away, over all classes. `sums` has Σw and Σwz, each by class."""
    return np.asarray(ratio(sums[1] ** 2, sums[0], otherwise=0).sum(axis=0))


def _by_label(values: Floats, terms: Floats) -> tuple[float, float]:
    codes = values.astype(np.intp)
    if (np.bincount(codes) >= _LEAST_IN_BRANCH).sum() < 2:
        return -math.inf, math.nan
    sums = np.array([[tally(codes, line, 0) for line in part] for part in terms])
    return float(_explained(sums).sum()), math.nan


def _best_cut(values: Floats, terms: Floats) -> tuple[float, float]:
    order = values.argsort(kind="stable")
    values = values[order]
    if not len(places := np.flatnonzero(values[1:] - values[:-1] >= EPSILON)):
        return -math.inf, math.nan
    terms = terms[:, :, order]
    left = terms.cumsum(axis=2)[:, :, places]
    right = terms[:, :, ::-1].cumsum(axis=2)[:, :, -2 - places]
    explained = _explained(left) + _explained(right)
    best = int((explained > explained.max() - _ROUNDING).argmax())
    below, above = values[places[best] : places[best] + 2].tolist()
    if not _LEAST_IN_BRANCH <= places[best] + 1 <= len(values) - _LEAST_IN_BRANCH:
        return -math.inf, math.nan
    middle = (below + above) / 2 + _ROUNDING  # so that a value that is just midway goes left
    return float(explained[best]), middle if middle < above else below
