"""A model that puts one other model to work."""

from abc import ABC
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from core.classifiers.base import Member, Model, RuleLine
from core.classifiers.trees.tree import Tree
from core.dataset.table import Dataset


@dataclass(frozen=True, eq=False, repr=False)
class WrapperModel(Model, ABC):
    """Its tree, rules, members and size are those of the inner model."""

    inner: Model

    def handed_on(self, data: Dataset) -> Dataset:
        """Test rows as the inner model gets them."""
        return data

    def after_predicting(self, data: Dataset) -> Model:
        return replace(self, inner=self.inner.after_predicting(self.handed_on(data)))

    def drawable_tree(self) -> Tree | None:
        return self.inner.drawable_tree()

    def graph(self) -> str:
        return self.inner.graph()

    def members(self) -> Sequence[Member]:
        return self.inner.members()

    def rule_lines(self) -> Iterator[RuleLine]:
        return self.inner.rule_lines()

    def size(self) -> str:
        return self.inner.size()
