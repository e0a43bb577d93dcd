"""Growing a C4.5 tree from the root down."""

import numpy as np

from core.algorithms.classifiers.trees.j48.candidates import SplitSearch, SplitSettings
from core.algorithms.classifiers.trees.j48.mutable_tree import MutableTree, errors
from core.compat.arithmetic import EPSILON
from core.compat.sorting import weka_order
from core.dataset.table import Dataset
from core.scheme.shapes.branching import Level
from core.support import progress
from core.support.arrays import Ints


class Splitter:
    """Gives nodes their best test. J48 asks for a whole level at once, and PART for one node."""

    def __init__(self, data: Dataset, settings: SplitSettings) -> None:
        self._data = data
        self._settings = settings
        self._search = SplitSearch(data, settings)
        self._numeric = [index for index in data.predictors if data.attributes[index].is_numeric]
        self._replay_sorts = has_fractions(data) and bool(self._numeric)

    def split(self, tree: MutableTree, level: Level) -> tuple[Level, Level] | None:
        """The nodes that got a test, and the level below them. None if all stay leaves."""
        large_enough = tree.weights[level.nodes] >= 2 * self._settings.min_weight - EPSILON
        level = level.only(large_enough & (errors(tree.class_weights[level.nodes]) >= EPSILON))
        if not len(level):
            return None
        found = self._search.candidates(level)
        attributes = self._search.choose(found)
        splitting = attributes >= 0
        if not splitting.any():
            return None
        as_examined = level = level.only(splitting)
        attributes = attributes[splitting]
        tree.split(self._data, level.nodes, attributes, found.cut[splitting, attributes])
        if self._replay_sorts:
            level, as_examined = _sorted_as_in_weka(self._data, level, self._numeric, attributes)
        return level, tree.pass_down(self._data, level, as_examined)


def has_fractions(data: Dataset) -> bool:
    """Whole weights add up to the same in any order."""
    return bool(data.has_missing.any() or (data.weights % 1).any())


def grow(data: Dataset, settings: SplitSettings) -> tuple[MutableTree, list[Level]]:
    """The unpruned tree, and the rows at its inner nodes, level by level, for pruning to use."""
    level = Level.at_root(data.weights)
    tree = MutableTree.single_leaf(data, level)
    splitter = Splitter(data, settings)
    levels: list[Level] = []
    while split := splitter.split(tree, level):
        inner, level = split
        levels.append(inner)
        # The final depth is unknown, so estimate from the depth so far and the rows that are settled.
        progress.report(1 - min(1, level.weights.sum() / tree.weights[0]) * 0.95 ** len(levels))
    return tree, levels


def _sorted_as_in_weka(data: Dataset, level: Level, numeric: list[int], chosen: Ints) -> tuple[Level, Level]:
    """Weka sorts a node's rows by each numeric attribute in turn: their order at the end, and at the winner's turn."""
    at_end = at_turn = level.slots.argsort(kind="stable")
    slots = level.slots[at_end]
    edges = slots.searchsorted(np.arange(len(level) + 1))
    for index in numeric:
        at_end = weka_order(data.column(index)[level.rows], at_end, edges)
        at_turn = np.where(index <= chosen[slots], at_end, at_turn)
    return level.reordered(at_end), level.reordered(at_turn)
