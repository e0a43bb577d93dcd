"""A tree with a linear model at each leaf."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from core.compat.numbers import rounded
from core.dataset.table import Dataset
from core.scheme.shapes.branching import Fork, Level
from core.scheme.shapes.tree import Tree
from core.support.arrays import Floats, Ints
from core.support.errors import shortened

_LONGEST_NAME = 28


class Formula(NamedTuple):
    """A constant plus a weighted sum."""

    outcome: str
    names: Sequence[str]
    coefficients: Floats
    constant: float

    @staticmethod
    def of(outcome: str, names: Sequence[str], coefficients: Floats, constant: float) -> "Formula":
        """Without the terms whose coefficient is 0."""
        used = np.flatnonzero(coefficients)
        return Formula(outcome, [names[column] for column in used.tolist()], coefficients[used], float(constant))

    def parts(self) -> list[str]:
        """`price = 11.0971`, `− 0.0055 × age` and so on."""
        terms = (
            f"{'−' if size < 0 else '+'} {_number(abs(size))} × {shortened(name, _LONGEST_NAME)}"
            for name, size in zip(self.names, self.coefficients.tolist(), strict=True)
        )
        return [f"{shortened(self.outcome, _LONGEST_NAME)} = {_number(self.constant).replace('-', '−')}", *terms]

    def __str__(self) -> str:
        return " ".join(self.parts())


def _number(value: float) -> str:
    return f"{value:.2g}" if 0 < abs(value) < 0.001 else rounded(value, 4)


@dataclass(frozen=True, eq=False, kw_only=True)
class ModelTree(Tree):
    """What `Tree` says that a node predicts only describes its training rows. The models are the ones to ask."""

    captions: dict[int, str]
    """By leaf, the name of its model and Weka's figures about it."""
    columns: tuple[str, ...]
    """The names of what the models compute with."""
    coefficients: Floats
    """By node, class and column. With a nominal class, each label has a formula for its score."""
    constants: Floats
    decimals: int = 6
    """Of thresholds."""

    def leaf_text(self, node: int) -> str:
        return self.captions[node]

    def condition(self, parent: int, child: int) -> str:
        if not self.splits.is_threshold[parent]:
            return super().condition(parent, child)
        return f"{('<=', '>')[child - self.children(parent).start]} {rounded(self.splits.cut[parent], self.decimals)}"

    def formulas(self, node: int) -> list[Formula]:
        attribute = self.header.class_attribute
        models = zip(attribute.labels or [attribute.name], self.coefficients[node], self.constants[node], strict=True)
        return [Formula.of(outcome, self.columns, coefficients, constant) for outcome, coefficients, constant in models]

    def leaves_of(self, data: Dataset) -> Ints:
        """The leaf of each row. No value may be missing."""
        leaves = np.zeros(len(data), dtype=np.intp)
        level = Level.at_root(np.ones(len(data))).inner(self.splits)
        while len(level.rows):
            fork = Fork(self.splits, data, level)
            leaves[level.rows] = fork.children[fork.targets]
            level = fork.follow(self.shares[fork.children])[0].inner(self.splits)
        return leaves
