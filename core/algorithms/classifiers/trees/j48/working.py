"""The working of J48's tree, from the same split search and pruning that made it."""

import math
from dataclasses import dataclass
from functools import cache, partial

import numpy as np

from core.algorithms.classifiers.trees.j48 import J48, J48Model
from core.algorithms.classifiers.trees.j48.candidates import SplitSearch, SplitSettings, mdl_charge, possible_cuts
from core.algorithms.classifiers.trees.j48.pruning_log import PruningLog
from core.algorithms.classifiers.trees.value_table import RankedColumns
from core.compat.arithmetic import EPSILON
from core.dataset.table import Dataset
from core.explain.hooks import model_and_growth
from core.explain.tree.growth import Candidate, Cuts, Eligibility, Growth, RepeatableGrowth, SplitChoice
from core.explain.tree.verdict import Verdict
from core.scheme.kinds.classifier import Model
from core.scheme.shapes.branching import Level
from core.support.arrays import Ints, distinct


@dataclass(frozen=True, eq=False)
class J48Growth(RepeatableGrowth):
    settings: SplitSettings
    log: PruningLog
    places: Ints
    """The number that each node of `tree` has in the log."""
    confidence_factor: float

    def choice(self, rows: Dataset) -> SplitChoice:
        return _GainRatioChoice(rows, self.settings)

    def verdicts(self, node: int) -> list[Verdict]:
        return self.log.verdicts(self.places[node])

    @property
    def confidence(self) -> float:
        return self.confidence_factor


class _GainRatioChoice(SplitChoice):
    def __init__(self, rows: Dataset, settings: SplitSettings) -> None:
        self._rows = rows
        self._settings = settings
        self._level = Level.at_root(rows.weights)
        search = SplitSearch(rows, settings)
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
            return Candidate(attribute, Eligibility.ONE_VALUE)
        find_cuts = cache(partial(self._cuts, attribute)) if self._rows.attributes[attribute].is_numeric else None
        if valid and gain_ratio > 0:
            eligibility = Eligibility.ELIGIBLE if self._eligible[attribute] else Eligibility.BELOW_AVERAGE
            return Candidate(attribute, eligibility, gain, gain_ratio, cut, find_cuts)
        cuts = find_cuts() if find_cuts else None
        if cuts is None and not self._settings.binary:
            return Candidate(attribute, Eligibility.NO_GAIN if valid else Eligibility.TOO_FEW_ROWS, gain, gain_ratio)
        if cuts is None or not cuts.allowed.any():
            return Candidate(attribute, Eligibility.NO_GAIN if valid else Eligibility.TOO_FEW_ROWS, find_cuts=find_cuts)
        best = int(np.where(cuts.allowed, cuts.gains, -1).argmax())
        gain = cuts.gains[best] - cuts.charge
        middle = (cuts.below[best] + cuts.above[best]) / 2
        eligibility = Eligibility.TOO_FEW_ROWS if gain >= EPSILON else Eligibility.NO_GAIN
        return Candidate(attribute, eligibility, gain, math.nan, middle, find_cuts)

    def _cuts(self, attribute: int) -> Cuts:
        ((_, table),) = RankedColumns(self._rows, [attribute]).tables(self._level)
        weight = self._level.totals()
        values = table.values[~np.isnan(table.values)]
        found = possible_cuts(table, weight, self._settings)
        charge = mdl_charge(table, found.allowed, weight)[0] * self._settings.mdl_correction
        gaps = slice(len(values) - 1)
        return Cuts(values[:-1], values[1:], found.gains[gaps], found.allowed[gaps], found.least[0], charge)


@model_and_growth.register
def _growth(scheme: J48, data: Dataset) -> tuple[Model, Growth]:
    grown = scheme.grow(data)
    unpruned = scheme.finished(grown.tree, data)
    scheme.prune(grown, log := PruningLog(len(unpruned)))
    tree = scheme.finished(grown.tree, data)
    _, places = grown.tree.compacted()
    trees = tree, unpruned, log.origins[places]
    least_rows = 2 * scheme.min_num_obj
    growth = J48Growth(grown.rows, *trees, least_rows, grown.settings, log, places, scheme.confidence_factor)
    return J48Model(data.header(), tree, scheme.unpruned), growth
