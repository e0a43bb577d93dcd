"""Scoring the tests that C4.5 could make at the nodes of a level, and choosing among them."""

from typing import NamedTuple

import numpy as np

from core.algorithms.classifiers.trees.value_table import ValueTable, columns_by_kind
from core.compat.arithmetic import EPSILON, clear_winner_columns, clear_winners, ratio
from core.compat.elementary import log2
from core.compat.information import information, split_information, x_log_x
from core.dataset.table import Dataset
from core.scheme.shapes.branching import Level
from core.support.arrays import Floats, Ints, Mask

SMALLEST_GAP = 1e-5  # values closer than this are never separated
LARGEST_MINIMUM = 25.0
_MANY_VALUES = 0.3  # labels per training row
AVERAGE_SLACK = 0.001


class SplitSettings(NamedTuple):
    min_weight: int
    binary: bool
    mdl_correction: bool
    training_rows: int


class Candidates(NamedTuple):
    """The best test on each attribute at each node."""

    valid: Mask
    gain: Floats
    gain_ratio: Floats
    cut: Floats
    """As in `Splits.cut`."""


class PossibleCuts(NamedTuple):
    """A cut after each cell of a `ValueTable`."""

    gains: Floats
    allowed: Mask
    left_weight: Floats
    right_weight: Floats
    known_weight: Floats
    """This and `least` have an element for each group."""
    least: Floats


class SplitSearch:
    def __init__(self, data: Dataset, settings: SplitSettings) -> None:
        self._settings = settings
        self._width = len(data.attributes)
        nominal, numeric = columns_by_kind(data)
        nominal_scorer = _one_against_rest if settings.binary else _branch_per_label
        self._scorers = (nominal, nominal_scorer), (numeric, _best_threshold)
        self.in_average = counts_in_average(data, settings)

    def candidates(self, level: Level) -> Candidates:
        """Arrays with a row for each node and a column for each attribute."""
        shape = len(level), self._width
        found = Candidates(np.zeros(shape, dtype=bool), np.zeros(shape), np.zeros(shape), np.zeros(shape))
        node_weights = level.totals()
        for columns, scorer in self._scorers:
            for attributes, table in columns.tables(level):
                scores = scorer(table, np.tile(node_weights, len(attributes)), self._settings)
                for array, part in zip(found, scores, strict=True):
                    array[:, attributes] = part.reshape(len(attributes), len(level)).T
        return found

    def choose(self, found: Candidates) -> Ints:
        """For each node, the attribute with the best gain ratio among those of at least average gain; -1 if none."""
        return clear_winner_columns(np.where(self.eligible(found), found.gain_ratio, 0))

    def eligible(self, found: Candidates) -> Mask:
        return found.valid & (found.gain >= self.average_gain(found)[:, np.newaxis] - AVERAGE_SLACK)

    def average_gain(self, found: Candidates) -> Floats:
        counted = found.valid & self.in_average
        return ratio((found.gain * counted).sum(axis=1), counted.sum(axis=1), otherwise=np.inf)


def counts_in_average(data: Dataset, settings: SplitSettings) -> Mask:
    """An attribute like an ID has a huge gain, which would lift the average above every useful attribute."""
    limit = _MANY_VALUES * settings.training_rows - EPSILON
    many_valued = [index for index in data.predictors if len(data.attributes[index].labels) >= max(limit, 1)]
    counted = np.ones(len(data.attributes), dtype=bool)
    counted[many_valued] = many_valued == data.predictors
    return counted


def _branch_per_label(table: ValueTable, weight: Floats, settings: SplitSettings) -> Candidates:
    known = table.by_group(table.class_weights)
    sizes = table.class_weights.sum(axis=0)
    large_branches = table.by_group((sizes > settings.min_weight - EPSILON).astype(np.float64))
    gain = _gain(information(known) - table.by_group(information(table.class_weights)), weight)
    gain_ratio = _gain_ratio(gain, table.by_group(x_log_x(sizes)), known.sum(axis=0), weight)
    return Candidates((large_branches >= 2) | (settings.min_weight == 0), gain, gain_ratio, np.full(len(gain), np.nan))


def _one_against_rest(table: ValueTable, weight: Floats, settings: SplitSettings) -> Candidates:
    known = table.by_cell(table.by_group(table.class_weights))
    weight = table.by_cell(weight)
    one, rest = table.class_weights, known - table.class_weights
    sizes = np.array([one.sum(axis=0), rest.sum(axis=0)])
    allowed = sizes.min(axis=0) > settings.min_weight - EPSILON
    gain = _gain(information(known) - information(one) - information(rest), weight) * allowed
    gain_ratio = _gain_ratio(gain, x_log_x(sizes).sum(axis=0), sizes.sum(axis=0), weight)
    best = clear_winners(gain_ratio, table.starts)
    valid = np.logical_or.reduceat(allowed, table.starts)
    return Candidates(valid, gain[best] * (best >= 0), gain_ratio[best] * (best >= 0), table.values[best])


def _best_threshold(table: ValueTable, weight: Floats, settings: SplitSettings) -> Candidates:
    gains, allowed, left_weight, right_weight, known_weight, least = possible_cuts(table, weight, settings)
    gains *= allowed
    best = clear_winners(gains, table.starts)
    gain = gains[best]
    if settings.mdl_correction:
        gain -= mdl_charge(table, allowed, weight)
    valid = (best >= 0) & (gain >= EPSILON) & (np.add.reduceat(table.rows, table.starts) >= 2 * least - EPSILON)
    gain_ratio = _gain_ratio(gain, x_log_x(left_weight[best]) + x_log_x(right_weight[best]), known_weight, weight)
    below, above = table.values[best], table.values[best + 1]
    middle = (below + above) / 2
    return Candidates(valid, gain, gain_ratio, np.where(middle < above, middle, below))


def possible_cuts(table: ValueTable, weight: Floats, settings: SplitSettings) -> PossibleCuts:
    known = table.by_group(table.class_weights)
    known_weight = known.sum(axis=0)
    least = 0.1 * known_weight / len(known)
    least = np.where(least < settings.min_weight + EPSILON, settings.min_weight, np.minimum(least, LARGEST_MINIMUM))

    left = table.class_weights.copy()
    left[:, table.starts[1:]] -= known[:, :-1]  # so that the running sums start afresh in each group
    left.cumsum(axis=1, out=left)
    right = table.by_cell(known) - left
    left_weight, right_weight = left.sum(axis=0), right.sum(axis=0)
    allowed = np.minimum(left_weight, right_weight) > table.by_cell(least - EPSILON)
    allowed[:-1] &= table.values[:-1] + SMALLEST_GAP < table.values[1:]
    allowed[table.starts - 1] = False

    saved = table.by_cell(information(known)) - information(left, left_weight) - information(right, right_weight)
    return PossibleCuts(saved * table.by_cell(1 / weight), allowed, left_weight, right_weight, known_weight, least)


def mdl_charge(table: ValueTable, allowed: Mask, weight: Floats) -> Floats:
    """The bits that it takes to name one of the allowed cuts, spread over the rows."""
    return np.asarray(log2(np.maximum(np.add.reduceat(allowed, table.starts, dtype=np.intp), 1)) / weight)


def _gain(saved: Floats, weight: Floats) -> Floats:
    """Bits saved on the rows whose value is known, spread over all rows: missing values lower the gain."""
    return np.where(np.abs(saved) < EPSILON, 0, saved / weight)


def _gain_ratio(gain: Floats, branch_terms: Floats, known_weight: Floats, weight: Floats) -> Floats:
    split_bits = split_information(branch_terms, known_weight, weight)
    return ratio(gain * weight, split_bits * (np.abs(split_bits) >= EPSILON), otherwise=0)
