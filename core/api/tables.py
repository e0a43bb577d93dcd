"""The parts of a model as tables: its rules, its formulas, the nodes of its network, the settings that it tried."""

from collections.abc import Callable
from typing import Any, TypeVar

import numpy as np

from core.dataset.arguments import expect, refuse_given
from core.dataset.attribute import Attribute
from core.dataset.table import Column, Dataset, text_column
from core.results.base import Result
from core.scheme.kinds.classifier import Model
from core.scheme.shapes.measures import Measures
from core.scheme.shapes.model_tree import ModelTree
from core.scheme.shapes.network import Network
from core.scheme.shapes.offering import OffersShapes, shape_of
from core.scheme.shapes.reachability import Reachability
from core.scheme.shapes.rule_list import RuleLine, RuleList
from core.scheme.shapes.tree import Tree
from core.scheme.shapes.trials import Trials
from core.support.errors import DataError, OptionError, did_you_mean, listed

_Shape = TypeVar("_Shape")


def model_table(source: Model | Result, kind: str, *, node: str | None = None) -> Dataset:
    """One of the tables that the manual's page on the Python API lists. `node` names a node of a network."""
    expect("source", source, Model | Result, "a model or a result")
    if kind not in (kinds := [*_KINDS, "node"]):
        raise OptionError(f"There is no table {kind!r}. There are {listed([repr(each) for each in kinds], 10)}.")
    if kind != "node":
        refuse_given(f"The table '{kind}'", node=node)
    columns = _node(source, node) if kind == "node" else _KINDS[kind](source)
    attributes, lines = zip(*columns, strict=True)
    return Dataset.from_columns(kind, attributes, np.array(lines, dtype=np.float64))


def _required(source: OffersShapes, kind: type[_Shape], lack: str) -> _Shape:
    if (shape := shape_of(source, kind)) is None:
        raise DataError(f"This model {lack}.")
    return shape


def _rules(source: OffersShapes) -> list[Column]:
    if (tree := shape_of(source, Tree)) is not None:
        lines, labels = _leaf_rules(tree), tree.header.class_attribute.labels
    else:
        rules = _required(source, RuleList, "is neither a tree nor a list of rules")
        lines, labels = list(rules.lines), rules.header.class_attribute.labels
    return [
        text_column("Conditions", [" AND ".join(line.conditions) for line in lines]),
        text_column("Outcome", [line.label if isinstance(line.label, str) else labels[line.label] for line in lines]),
        _numbers("Rows", [line.covered for line in lines]),
        _numbers("Wrong", [line.wrong for line in lines]),
    ]


def _leaf_rules(tree: Tree) -> list[RuleLine]:
    def line(leaf: int) -> RuleLine:
        if isinstance(tree, ModelTree):
            return RuleLine(tree.conditions(leaf), tree.leaf_text(leaf), tree.weights[leaf])
        wrong = np.nan if tree.is_regression else tree.mistakes(leaf)
        return RuleLine(tree.conditions(leaf), tree.class_name(leaf), tree.weights[leaf], wrong)

    return [*map(line, tree.leaves())]


def _formulas(source: OffersShapes) -> list[Column]:
    tree = _required(source, ModelTree, "has no formulas at its leaves. M5P and LMT have")
    leaves, outcomes = tree.leaves(), tree.header.class_attribute.labels or [tree.header.class_attribute.name]
    coefficients = tree.coefficients[leaves].reshape(len(leaves) * len(outcomes), len(tree.columns))
    return [
        text_column("Leaf", [tree.leaf_text(leaf) for leaf in leaves for _ in outcomes]),
        text_column("Outcome", [*outcomes] * len(leaves)),
        _numbers("Constant", tree.constants[leaves].ravel()),
        *map(_numbers, tree.columns, coefficients.T),
    ]


def _node(source: OffersShapes, name: str | None) -> list[Column]:
    network = _required(source, Network, "is not a network")
    if name not in network.names:
        raise OptionError(
            f"'node' must be one of {listed(network.names, 12)}.{did_you_mean(name or '', network.names)}"
        )
    if (table := network.table(network.names.index(name))) is None:
        raise DataError(f"The node '{name}' holds no figures.")
    texts = len(table.headings) - table.figures.shape[1]
    names = [text_column(table.headings[place], [row[place] for row in table.row_names]) for place in range(texts)]
    return [*names, *map(_numbers, table.headings[texts:], table.figures.T)]


def _trials(source: OffersShapes) -> list[Column]:
    trials = _required(source, Trials, "tried no settings")
    return [*map(_numbers, trials.options, trials.settings.T), _numbers(trials.measure, trials.scores)]


def _reachability(source: OffersShapes) -> list[Column]:
    order = _required(source, Reachability, "is not that of OPTICS")
    return [*map(_numbers, ("Row", "Core distance", "Reachability"), (order.rows + 1, *order[1:]))]


def _measures(source: OffersShapes) -> list[Column]:
    figures = _required(source, Measures, "has no measures of its own").figures
    return [_numbers(name, [figure]) for name, figure in figures.items()]


def _numbers(name: str, values: Any) -> Column:
    return Attribute(name), np.asarray(values, dtype=np.float64)


_KINDS: dict[str, Callable[[OffersShapes], list[Column]]] = {
    "rules": _rules,
    "formulas": _formulas,
    "trials": _trials,
    "reachability": _reachability,
    "measures": _measures,
}
