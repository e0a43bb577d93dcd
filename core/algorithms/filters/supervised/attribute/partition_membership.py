"""PartitionMembership: describe each row by the nodes of a tree that it passes through."""

from collections.abc import Iterator
from dataclasses import replace
from functools import partial
from typing import Self, cast

import numpy as np

from core.algorithms.classifiers.meta.bagging import Bagging
from core.algorithms.classifiers.meta.ensemble import EnsembleModel
from core.algorithms.classifiers.meta.filtered_classifier import FilteredClassifier
from core.algorithms.classifiers.meta.random_committee import RandomCommittee
from core.algorithms.classifiers.trees.grown_tree import TreeGrower
from core.algorithms.classifiers.trees.j48 import J48
from core.algorithms.filters.features import with_features
from core.dataset.table import Dataset, sparse_columns
from core.scheme.capabilities import ALL_BUT_STRINGS, Capabilities, Problem
from core.scheme.kinds.classifier import Classifier, Model
from core.scheme.kinds.filter import Conversion, Filter
from core.scheme.kinds.tree_model import TreeModel
from core.scheme.kinds.wrapper import WrapperModel
from core.scheme.options import wrapped
from core.scheme.shapes.branching import Fork, Level
from core.scheme.shapes.tree import Tree
from core.support.errors import DataError
from core.support.storable import storable


class PartitionMembership(Filter):
    """Grows a tree, and replaces the attributes by one for each node, which is 1 if the row passes through it.

    The nodes are numbered level by level, so partition_0 is the root, and is always 1. A row that lacks a tested value
    is shared among the branches. With an ensemble, the nodes of one tree follow those of another.

    A linear model on these attributes can use the combinations of values that the trees have found. The trees have seen
    the classes, so use the filter inside a FilteredClassifier if you want an honest score.
    """

    full_name = "weka.filters.supervised.attribute.PartitionMembership"
    capabilities = Capabilities(classes=ALL_BUT_STRINGS, attribute_weights=True)

    partition_generator: Classifier = wrapped(
        "-W",
        J48(),
        base=Classifier,
        common=True,
        help="J48, REPTree, RandomTree or RandomForest; or Bagging, RandomCommittee or FilteredClassifier around one.",
    )

    def problems(self, data: Dataset) -> list[Problem]:
        learner = self.partition_generator
        while isinstance(learner, Bagging | RandomCommittee | FilteredClassifier):
            learner = learner.classifier
        if not isinstance(learner, J48 | TreeGrower):
            fault = f"PartitionMembership cannot take its nodes from {learner.short_name()}"
            return [Problem(f"{fault}. Choose J48, REPTree, RandomTree or RandomForest as partitionGenerator (-W).")]
        return super().problems(data) or self.partition_generator.problems(data)

    def _learn(self, data: Dataset) -> Conversion:
        return partial(_memberships, self.partition_generator.fit(data))

    def settled(self, data: Dataset) -> Self:
        return replace(self, partition_generator=self.partition_generator.settled(data))

    def _relation(self, data: Dataset) -> str:
        return Filter._relation(self.settled(data), replace(data, relation=f"{data.relation}_partitionMembership"))


@storable("partition membership")
def _memberships(model: Model, data: Dataset) -> Dataset:
    cells = [(np.empty(0, dtype=np.intp), np.empty(0, dtype=np.intp), np.empty(0))]
    count = 0
    for tree, rows in _trees(model, data):
        if len(rows) != len(data):
            raise DataError("The filter inside partitionGenerator (-W) removes rows, which then reach no node.")
        tree, _ = tree.cut_back(np.zeros(len(tree), dtype=bool))  # which numbers the nodes level by level
        cells += [(count + level.nodes[level.slots], level.rows, level.weights) for level in _descent(tree, rows)]
        count += len(tree)
    nodes, rows_there, shares = map(np.concatenate, zip(*cells, strict=True))
    names = (f"partition_{node}" for node in range(count))
    return with_features(data, names, sparse_columns(nodes, rows_there, shares, (count, len(data))))


def _trees(model: Model, data: Dataset) -> Iterator[tuple[Tree, Dataset]]:
    """Each tree in the model, with the rows as it gets them."""
    if isinstance(model, WrapperModel):
        yield from _trees(model.inner, model.inner_data(data))
    elif isinstance(model, EnsembleModel):
        for member, rows in zip(model.voters, model.member_data(data), strict=True):
            yield from _trees(member.model, rows)
    else:
        yield cast(TreeModel, model).tree, data


def _descent(tree: Tree, data: Dataset) -> Iterator[Level]:
    level = Level.at_root(np.ones(len(data)))
    while len(level.rows):
        yield level
        fork = Fork(tree.splits, data, level.inner(tree.splits))
        level, _ = fork.follow(tree.shares[fork.children])
