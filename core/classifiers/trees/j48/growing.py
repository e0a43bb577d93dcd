"""Growing a C4.5 tree from the root down."""

import numpy as np

from core import progress
from core.arrays import Ints
from core.classifiers.trees.branching import Level
from core.classifiers.trees.j48.candidates import SplitRules, SplitSearch
from core.classifiers.trees.j48.sapling import Sapling, errors
from core.compat.arithmetic import EPSILON
from core.compat.sorting import REPLAY_LIMIT, weka_order
from core.dataset.table import Dataset


def grow(data: Dataset, rules: SplitRules) -> tuple[Sapling, list[Level]]:
    """The unpruned tree, and the rows at its inner nodes, level by level, for pruning to use."""
    sapling, search = Sapling.stump(data), SplitSearch(data, rules)
    numeric = [index for index in data.predictors if data.attributes[index].is_numeric]
    has_fractions = data.has_missing.any() or (data.weights % 1).any()
    replay_sorts = has_fractions and 0 < len(numeric) * len(data) <= REPLAY_LIMIT
    level = Level.at_root(data.weights)
    levels: list[Level] = []
    while True:
        large_enough = sapling.weights[level.nodes] >= 2 * rules.min_weight - EPSILON
        level = level.only(large_enough & (errors(sapling.class_weights[level.nodes]) >= EPSILON))
        if not len(level):
            return sapling, levels
        found = search.candidates(level)
        attributes = search.choose(found)
        splitting = attributes >= 0
        if not splitting.any():
            return sapling, levels
        level, attributes = level.only(splitting), attributes[splitting]
        sapling.split(data, level.nodes, attributes, found.cut[splitting, attributes])
        level, as_examined = _sorted_as_in_weka(data, level, numeric, attributes) if replay_sorts else (level, level)
        levels.append(level)
        level = sapling.pass_down(data, level, as_examined)
        # Nobody knows how deep the tree will be. Guess from the depth so far and the rows that are settled.
        progress.report(1 - min(1, level.weights.sum() / sapling.weights[0]) * 0.95 ** len(levels))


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
