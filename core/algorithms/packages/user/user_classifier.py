"""UserClassifier: a tree whose splits are regions that the student draws."""

import math
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from core.extend import (
    Capabilities,
    Classifier,
    DataError,
    Dataset,
    Drawing,
    DrawnTree,
    Floats,
    Kind,
    Model,
    Problem,
    TreeModel,
    aligned,
    built_in,
    certain,
    drawn,
    java_double,
)


class UserClassifier(Classifier):
    """Lets you build a decision tree yourself, by drawing regions on a scatter plot.

    Start opens a window. On its Data Visualizer tab, pick two attributes that set a class apart, outline its rows,
    and press Submit. Go on with the rows that are left, and then accept the tree.

    A leaf predicts its most frequent class, or what a classifier of your choice says. With a numeric class, it
    predicts by a linear regression on the attributes that were plotted on the way to it.

    You see all the training rows as you draw, so only a supplied test set gives a fair score.

    After M. Ware, E. Frank, G. Holmes, M. Hall and I. H. Witten (2001), "Interactive machine learning".
    """

    full_name = "weka.classifiers.trees.UserClassifier"
    capabilities = Capabilities(classes=frozenset({Kind.NOMINAL, Kind.NUMERIC, Kind.DATE}), needs_rows=True)

    tree: Drawing = drawn("-tree", help="The tree that you drew, as text. The drawing window fills it in.")

    def problems(self, data: Dataset) -> list[Problem]:
        return super().problems(data) or self.tree.problems(data)

    def _learn(self, data: Dataset) -> Model:
        tree, node_rows = self.tree.tree(data)
        models = {}
        for leaf in tree.leaves():
            learner = tree.learner(leaf)
            attributes = list(range(len(data.attributes)))
            if learner is None and tree.is_regression:
                learner = built_in("LinearRegression", Classifier)
                attributes = _plotted_above(tree, leaf)
            if learner and tree.weights[leaf] > 0:
                try:
                    model = learner.fit(data.take(node_rows[leaf]).select(attributes))
                except DataError as error:
                    raise DataError(f"At the leaf N{tree.numbers[leaf]}: {error}") from None
                models[leaf] = DrawnLeafModel(model, attributes)
        return UserClassifierModel(data.header(), tree, models)


def _plotted_above(tree: DrawnTree, leaf: int) -> list[int]:
    """And the class. With no split yet, the first attribute stands in."""
    header = tree.header
    plotted = {index for node in tree.path(leaf)[:-1] for index in tree.test_at(node).attributes}
    first = [index for index in header.predictors if header.attributes[index].kind is not Kind.STRING][:1]
    return sorted({*(plotted or first), header.index_of(header.class_attribute.name)})


class DrawnLeafModel(NamedTuple):
    model: Model
    attributes: list[int]
    """Those that it learnt from."""


@dataclass(frozen=True, eq=False, repr=False)
class UserClassifierModel(TreeModel):
    tree: DrawnTree
    models: dict[int, DrawnLeafModel]
    """By leaf, for those that have one."""

    def _distributions(self, data: Dataset) -> Floats:
        result = np.zeros((len(data), data.class_count))
        reached = np.zeros(len(data), dtype=bool)
        arrivals = self.tree.arrivals(data)
        for leaf in self.tree.leaves():
            rows, parts = arrivals[leaf]
            if len(rows) and self.tree.weights[leaf] > 0:
                result[rows] += parts[:, np.newaxis] * self.answers(leaf, data.take(rows))
                reached[rows] = True
        if self.tree.is_regression:
            result[~reached] = np.nan
        return result

    def answers(self, leaf: int, data: Dataset) -> Floats:
        """As in Weka, a classifier at a leaf is taken to be sure of the class that it predicts."""
        if leaf not in self.models:
            return self.tree.probabilities[[leaf]]
        model, attributes = self.models[leaf]
        answers = model.distributions(data.select(attributes))
        if self.tree.is_regression:
            return answers
        return certain(np.where(answers.max(axis=1) > 0, answers.argmax(axis=1), -1), data.class_count)

    def __str__(self) -> str:
        tree = self.tree
        lines = [] if len(tree) > 1 else [self._leaf_text(0)]
        for parent, node, depth in tree.walk():
            side = "In Set" if node == tree.children(parent).start else "Not in Set"
            ending = "" if tree.children(node) else self._leaf_text(node)
            lines.append(f"\n{'|   ' * depth}Split on {tree.tested_name(parent)} ({side}){ending}")
        lines += [f"\n\nN{tree.numbers[leaf]} {{\n{model}\n}}" for leaf, (model, _) in self.models.items()]
        return "".join(lines)

    def _leaf_text(self, leaf: int) -> str:
        tree = self.tree
        if learner := tree.learner(leaf):
            text = f"Classified by {learner.full_name}"
        elif tree.is_regression:
            text = f"Standard Deviation = {aligned(math.sqrt(tree.variance(leaf)), 0, 6)}"
        else:
            weights = tree.class_weights[leaf]
            figures = [tree.weights[leaf], *filter(None, [tree.weights[leaf] - weights.max()])]
            text = f"{self.header.class_attribute.labels[weights.argmax()]}({'/'.join(map(java_double, figures))})"
        return f": N{tree.numbers[leaf]} {text}"
