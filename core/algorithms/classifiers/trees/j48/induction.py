"""Growing a C4.5 tree from the root down."""

import numpy as np

from core.algorithms.classifiers.trees.j48.candidates import SplitRules, SplitSearch
from core.algorithms.classifiers.trees.j48.sapling import Sapling, errors
from core.compat.arithmetic import EPSILON
from core.compat.sorting import REPLAY_LIMIT, weka_order
from core.dataset.table import Dataset
from core.scheme.shapes.branching import Level
from core.support import progress
from core.support.arrays import Ints


class Splitter:
    """Gives nodes their best test. J48 asks for a whole level at once, and PART for one node."""

    def __init__(self, data: Dataset, rules: SplitRules) -> None:
        self._data, self._rules, self._search = data, rules, SplitSearch(data, rules)
        self._numeric = [index for index in data.predictors if data.attributes[index].is_numeric]
        has_fractions = data.has_missing.any() or (data.weights % 1).any()
        self._replay_sorts = has_fractions and 0 < len(self._numeric) * len(data) <= REPLAY_LIMIT

    def split(self, sapling: Sapling, level: Level) -> tuple[Level, Level] | None:
        """The nodes that got a test, and the level below them. None if all stay leaves."""
        data = self._data
        large_enough = sapling.weights[level.nodes] >= 2 * self._rules.min_weight - EPSILON
        level = level.only(large_enough & (errors(sapling.class_weights[level.nodes]) >= EPSILON))
        if not len(level):
            return None
        found = self._search.candidates(level)
        attributes = self._search.choose(found)
        splitting = attributes >= 0
        if not splitting.any():
            return None
        as_examined = level = level.only(splitting)
        attributes = attributes[splitting]
        sapling.split(data, level.nodes, attributes, found.cut[splitting, attributes])
        if self._replay_sorts:
            level, as_examined = _sorted_as_in_weka(data, level, self._numeric, attributes)
        return level, sapling.pass_down(data, level, as_examined)


def grow(data: Dataset, rules: SplitRules) -> tuple[Sapling, list[Level]]:
    """The unpruned tree, and the rows at its inner nodes, level by level, for pruning to use."""
    level = Level.at_root(data.weights)
    sapling, splitter = Sapling.stump(data, level), Splitter(data, rules)
    levels: list[Level] = []
    while split := splitter.split(sapling, level):
        inner, level = split
        levels.append(inner)
        # Nobody knows how deep the tree will be. Guess from the depth so far and the rows that are settled.
        progress.report(1 - min(1, level.weights.sum() / sapling.weights[0]) * 0.95 ** len(levels))
    return sapling, levels


def _sorted_as_in_weka(data: Dataset, level: Level, numeric: list[int], chosen: Ints) -> tuple[Level, Level]:
    """Weka sorts a node's rows by each numeric attribute in turn: their order at the end, and at the winner's turn."""
    at_end, at_turn = [], []
    for slot, winner in enumerate(chosen.tolist()):
        visits = examined = np.flatnonzero(level.slots == slot)
        for index in numeric:
            visits = visits[weka_order(data.column(index)[level.rows[visits]])]
            if index <= winner:
                examined = visits
        at_end.append(visits)
        at_turn.append(examined)
    return level.reordered(np.concatenate(at_end)), level.reordered(np.concatenate(at_turn))
