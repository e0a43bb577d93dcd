"""J48's account of its tree, from the same search and the same pruning that made it."""

import math
from dataclasses import dataclass

import numpy as np

from core.algorithms.classifiers.trees.j48 import J48
from core.algorithms.classifiers.trees.j48.candidates import SplitRules, SplitSearch, mdl_charge, possible_cuts
from core.algorithms.classifiers.trees.j48.journal import Journal
from core.algorithms.classifiers.trees.value_table import RankedColumns
from core.compat.arithmetic import EPSILON
from core.dataset.table import Dataset
from core.explain.hooks import tree_growth
from core.explain.tree.growth import Candidate, Cuts, Growth, RepeatableGrowth, SplitChoice, Standing
from core.explain.tree.verdict import Verdict
from core.scheme.shapes.branching import Level
from core.support.arrays import Ints, distinct


@dataclass(frozen=True, eq=False)
class J48Growth(RepeatableGrowth):
    rules: SplitRules
    journal: Journal
    places: Ints
    """The number that each node of `tree` has in the journal."""
    confidence_factor: float

    def choice(self, rows: Dataset) -> SplitChoice:
        return _GainRatioChoice(rows, self.rules)

    def verdicts(self, node: int) -> list[Verdict]:
        return self.journal.verdicts(self.places[node])

    @property
    def confidence(self) -> float:
        return self.confidence_factor


class _GainRatioChoice(SplitChoice):
    def __init__(self, rows: Dataset, rules: SplitRules) -> None:
        self._rows, self._rules, self._level = rows, rules, Level.at_root(rows.weights)
        search = SplitSearch(rows, rules)
        self._found = found = search.candidates(self._level)
        self._eligible = search.eligible(found)[0]
        self.gains = np.where(found.valid, found.gain, 0)[0]
        self.average_gain = float(search.average_gain(found)[0])
        self.averaged_gains = self.gains[found.valid[0] & search.in_average].tolist()
        self.not_in_average = np.flatnonzero(found.valid[0] & ~search.in_average).tolist()

    def candidate(self, attribute: int) -> Candidate:
        valid, gain, gain_ratio, cut = (figures[0, attribute] for figures in self._found)
        values = self._rows.column(attribute)
        if len(distinct(values)) < 2:
            return Candidate(attribute, Standing.ONE_VALUE)
        cuts = self._cuts(attribute) if self._rows.attributes[attribute].is_numeric else None
        if valid and gain_ratio > 0:
            standing = Standing.ELIGIBLE if self._eligible[attribute] else Standing.BELOW_AVERAGE
            return Candidate(attribute, standing, gain, gain_ratio, cut, cuts)
        if cuts is None and not self._rules.binary:
            return Candidate(attribute, Standing.NO_GAIN if valid else Standing.TOO_FEW_ROWS, gain, gain_ratio)
        if cuts is None or not cuts.allowed.any():
            return Candidate(attribute, Standing.NO_GAIN if valid else Standing.TOO_FEW_ROWS, cuts=cuts)
        best = int(np.where(cuts.allowed, cuts.gains, -1).argmax())
        gain, middle = cuts.gains[best] - cuts.charge, (cuts.below[best] + cuts.above[best]) / 2
        return Candidate(
            attribute, Standing.TOO_FEW_ROWS if gain >= EPSILON else Standing.NO_GAIN, gain, math.nan, middle, cuts
        )

    def _cuts(self, attribute: int) -> Cuts:
        ((_, table),) = RankedColumns(self._rows, [attribute]).tables(self._level)
        weight, values = self._level.totals(), table.values[~np.isnan(table.values)]
        found = possible_cuts(table, weight, self._rules)
        charge = mdl_charge(table, found.allowed, weight)[0] * self._rules.mdl_correction
        gaps = slice(len(values) - 1)
        return Cuts(values[:-1], values[1:], found.gains[gaps], found.allowed[gaps], found.least[0], charge)


@tree_growth.register
def _growth(scheme: J48, data: Dataset) -> Growth:
    grown = scheme.grow(data)
    unpruned = scheme.finished(grown.sapling, data)
    scheme.prune(grown, journal := Journal(len(unpruned)))
    tree, (_, places) = scheme.finished(grown.sapling, data), grown.sapling.compacted()
    trees = tree, unpruned, journal.origins[places]
    return J48Growth(grown.rows, *trees, 2 * scheme.min_num_obj, grown.rules, journal, places, scheme.confidence_factor)
