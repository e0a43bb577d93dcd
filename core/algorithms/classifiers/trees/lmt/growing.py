"""Growing logistic model trees. That of all the rows and those of the pruning folds grow side by side, by levels."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from core.algorithms.classifiers.functions.simple_logistic.boosting import Examples, boosted, scores_of
from core.algorithms.classifiers.functions.simple_logistic.rounds import FOLDS, Criterion, Search
from core.algorithms.classifiers.meta.iterative import softmax
from core.algorithms.classifiers.trees.j48.candidates import SplitSettings
from core.algorithms.classifiers.trees.j48.induction import Splitter
from core.algorithms.classifiers.trees.j48.mutable_tree import MutableTree
from core.algorithms.classifiers.trees.lmt.residuals import residual_tests
from core.compat.sorting import weka_order
from core.dataset.table import Dataset
from core.scheme.shapes.branching import Fork, Level
from core.support import progress
from core.support.arrays import Floats, Ints, tally

_LEAST_IN_BRANCH = 2


class Settings(NamedTuple):
    rounds: int
    """For each node. With 0, `search` chooses them node by node."""
    search: Search
    most_in_leaf: int
    """A node with more rows is split if it can be."""
    splits_on_residuals: bool


@dataclass(eq=False, kw_only=True)
class Forest(MutableTree):
    """Several trees in one set of arrays. The first nodes are their roots."""

    models: Floats
    """See `simple_logistic.boosting`."""
    rounds: Ints
    """Those that the node added to its parent's model."""
    errors: Floats
    """The training rows that its own model gets wrong."""

    @staticmethod
    def of_roots(examples: Examples, roots: Level) -> "Forest":
        single = MutableTree.single_leaf(examples.data, roots)
        arrays = {name: np.resize(array, (len(roots), *array.shape[1:])) for name, array in vars(single).items()}
        rounds = np.zeros(len(roots), dtype=np.intp)
        return Forest(**arrays, models=examples.blank_models(len(roots)), rounds=rounds, errors=np.zeros(len(roots)))

    def mistakes(self, examples: Examples, level: Level) -> Floats:
        """For each of the level's nodes, how many of its rows its model gets wrong."""
        predicted = softmax(scores_of(self.models, examples.cells, level)).argmax(axis=0)
        return tally(level.slots, level.weights * (predicted != examples.data.classes[level.rows]), len(level))

    def mistakes_below(self, data: Dataset, examples: Examples, level: Level) -> Floats:
        """The same for every node, as these rows go down from the roots."""
        errors = np.zeros(len(self.branches))
        while len(level.rows):
            errors[level.nodes] = self.mistakes(examples, level)
            fork = Fork(self, data, level.inner(self))
            level, _ = fork.follow(self.shares[fork.children])
        return errors


def grown(data: Dataset, examples: Examples, level: Level, settings: Settings) -> Forest:
    """The tests are on `data`, and the models compute with `examples`, which has the same rows."""
    forest = Forest.of_roots(examples, level)
    split = _residual_split(data, examples) if settings.splits_on_residuals else _c45_split(data)
    visits = len(level.rows)
    depth = 0
    while True:
        done = 1 - len(level.rows) / visits * 0.9**depth  # the final depth is not known
        with progress.stage(done, done):
            _fit_models(forest, examples, level.only(forest.weights[level.nodes] >= FOLDS), settings)
        forest.errors[level.nodes] = forest.mistakes(examples, level)
        level = level.only(forest.weights[level.nodes] > settings.most_in_leaf)
        if not len(level) or (below := split(forest, level)) is None:
            return forest
        forest.models[below.nodes] = forest.models[level.nodes.repeat(forest.branches[level.nodes])]
        level = below.reordered(below.slots.argsort(kind="stable"))
        depth += 1


def _fit_models(forest: Forest, examples: Examples, level: Level, settings: Settings) -> None:
    """Each node goes on boosting the model that it got from its parent, on its own rows."""
    rounds = np.full(len(level), settings.rounds)
    if not settings.rounds:
        for slot, node in enumerate(level.nodes):
            rounds[slot] = settings.search.choice(examples, level.rows[level.slots == slot], forest.models[node]).rounds
        if settings.search.criterion is Criterion.AKAIKE:  # here Weka starts afresh
            forest.models[level.nodes] = 0
    for made, _ in boosted(examples, level, forest.models, rounds, settings.search.trim):
        forest.rounds[made] += 1
        progress.report(0)


_Split = Callable[[Forest, Level], Level | None]
"""Gives tests to those nodes that it can, and returns the level below them, if there is one."""


def _c45_split(data: Dataset) -> _Split:
    splitter = Splitter(data, SplitSettings(_LEAST_IN_BRANCH, False, True, len(data)))
    numeric = [data.column(index) for index in data.predictors if data.attributes[index].is_numeric]

    def split(forest: Forest, level: Level) -> Level | None:
        # Weka's search leaves the rows sorted. That order settles ties between lines, and deals a node's folds.
        order = np.arange(len(level.rows))
        edges = level.slots.searchsorted(np.arange(len(level) + 1))
        for values in numeric:
            order = weka_order(values[level.rows], order, edges)
        levels = splitter.split(forest, level.reordered(order))
        return levels[1] if levels else None

    return split


def _residual_split(data: Dataset, examples: Examples) -> _Split:
    def split(forest: Forest, level: Level) -> Level | None:
        probabilities = softmax(scores_of(forest.models, examples.cells, level))
        attributes, cuts = residual_tests(data, level, probabilities)
        if not (has_test := attributes >= 0).any():
            return None
        forest.split(data, level.nodes[has_test], attributes[has_test], cuts[has_test])
        return forest.pass_down(data, level.only(has_test))

    return split
