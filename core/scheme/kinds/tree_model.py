"""The model of any tree learner."""

from collections.abc import Iterable
from dataclasses import dataclass

from core.dataset.table import Dataset
from core.scheme.kinds.classifier import Model
from core.scheme.shapes.tree import Tree
from core.support.arrays import Floats
from core.support.errors import counted


@dataclass(frozen=True, eq=False, repr=False)
class TreeModel(Model):
    """A model that predicts with a tree, and offers it to be drawn."""

    tree: Tree

    def _shapes(self) -> Iterable[object]:
        return [self.tree]

    def size(self) -> str:
        return f"{counted(len(self.tree), 'node')}, {counted(self.tree.leaf_count, 'leaf', 'leaves')}"

    def _distributions(self, data: Dataset) -> Floats:
        return self.tree.distributions(data)
