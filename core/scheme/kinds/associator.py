"""The base class of associators, and what they find."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import ClassVar, NamedTuple

import numpy as np

from core.dataset.table import Dataset
from core.scheme.base import DataScheme
from core.scheme.capabilities import EVERY_KIND, NOMINAL, Capabilities, Problem
from core.scheme.kinds.associator_problems import problems_with
from core.scheme.shapes.association_rules import Counts, Rules, Side


class Cycle(NamedTuple):
    support: float
    needed: int
    """The rows that must hold an item set for it to be large."""
    rules: int


@dataclass(frozen=True, eq=False)
class Associations:
    """What an associator found."""

    text: str
    """As Weka prints it."""
    rules: Dataset
    """A row for each rule of the text."""
    cycles: tuple[Cycle, ...] = ()
    advice: str = ""
    """What the text does not say, such as why there are so few rules."""

    @staticmethod
    def of(text: str, row_count: int, rules: Sequence[tuple[Side, Side, int, int, int]]) -> "Associations":
        """A rule is its premise and its consequence, and how many rows hold the first, the second and both."""
        counts = Counts(*np.array([rule[2:] for rule in rules], dtype=np.intp).reshape(-1, 3).T)
        premises, consequences = [rule[0] for rule in rules], [rule[1] for rule in rules]
        return Associations(text, Rules(premises, consequences, counts, row_count, len(rules)).table())


class Associator(DataScheme, ABC):
    """Finds rules among all the attributes. The class that the data has plays no special part."""

    capabilities = Capabilities(attributes=NOMINAL, row_weights=False)
    most_labels: ClassVar[int | None] = None

    def problems(self, data: Dataset) -> list[Problem]:
        kinds_aside = replace(self.capabilities, attributes=EVERY_KIND)  # their remedies differ from a classifier's
        name = self.short_name()
        return problems_with(name, data, self.most_labels) + kinds_aside.problems(name, data)

    def fit(self, data: Dataset) -> Associations:
        self.check(data)
        return self._learn(data)

    @abstractmethod
    def _learn(self, data: Dataset) -> Associations:
        """The data is known to suit the capabilities."""
