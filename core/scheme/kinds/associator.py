"""The base class of associators, what they find, and the filters that make a table suit them."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import partial
from typing import ClassVar, NamedTuple

import numpy as np

from core.dataset.attribute import Kind
from core.dataset.ranges import range_text
from core.dataset.table import Dataset
from core.scheme.base import DataScheme
from core.scheme.capabilities import EVERY_KIND, NOMINAL, Capabilities, Problem, Remedy
from core.scheme.kinds.filter import Filter
from core.scheme.registry import built_in
from core.scheme.shapes.association_rules import Counts, Rules, Side
from core.support.errors import listed

_RANGES = 3  # Discretize's own 10 would leave most items below the lowest support
_CELLS_LOOKED_AT = 200_000  # the window asks this at every change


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
    row_count: int | None = None
    """Of the table that was searched, if that is not the one that was given."""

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
        return _attribute_problems(name, data, self.most_labels) + kinds_aside.problems(name, data)

    def fit(self, data: Dataset) -> Associations:
        self.check(data)
        return self._learn(data)

    @abstractmethod
    def _learn(self, data: Dataset) -> Associations:
        """The data is known to suit the capabilities."""


def _attribute_problems(name: str, data: Dataset, most_labels: int | None) -> list[Problem]:
    """The class is an attribute like any other here."""
    found = []

    def refuse(what: str, at_fault: list[int], advice: str, remedy: Remedy) -> None:
        if at_fault:
            names = listed([data.attributes[index].name for index in at_fault])
            found.append(Problem(f"{name} cannot use {what}: {names}. {advice}", remedy, tuple(at_fault)))

    for kind in (Kind.NUMERIC, Kind.DATE):
        at_fault = [index for index, attribute in enumerate(data.attributes) if attribute.kind is kind]
        advice = "Turn them into ranges first, with the unsupervised Discretize filter."
        if _are_binary(data, at_fault):
            advice = "Their values are 0 and 1: make those labels, with NumericToNominal."
        refuse(f"{kind.value} attributes", at_fault, advice, Remedy.DISCRETIZE)
    strings = [index for index, attribute in enumerate(data.attributes) if attribute.kind is Kind.STRING]
    refuse("string attributes", strings, "Remove them, or use StringToNominal.", Remedy.REMOVE_ATTRIBUTES)
    if most_labels:
        wide = [at for at, each in enumerate(data.attributes) if each.is_nominal and len(each.labels) > most_labels]
        advice = "Give each label a yes-or-no attribute with NominalToBinary -N, or choose Apriori."
        refuse("multi-valued nominal attributes", wide, advice, Remedy.SPLIT_LABELS)
    if not len(data):
        found.append(Problem(f"{name} needs at least one row."))
    return found


def remedy_filter(problem: Problem, data: Dataset, most_labels: int | None) -> Filter | None:
    """The filter that fixes a problem, set to just the attributes at fault."""
    made = partial(built_in, base=Filter, attribute_indices=range_text(problem.attributes))
    if problem.remedy is Remedy.SPLIT_LABELS:
        return made(Remedy.SPLIT_LABELS.value, binary_attributes_nominal=True)
    if problem.remedy is not Remedy.DISCRETIZE:
        return None
    if _are_binary(data, list(problem.attributes)):
        return made("NumericToNominal")
    has_class = data.class_index in problem.attributes
    return made("unsupervised.attribute.Discretize", bins=most_labels or _RANGES, ignore_class=has_class)


def _are_binary(data: Dataset, attributes: list[int]) -> bool:
    """Whether these columns seem to hold only 0 and 1, as baskets in a spreadsheet do."""
    if not attributes or not len(data):
        return False
    random = np.random.default_rng(0)
    if len(attributes) * len(data) <= _CELLS_LOOKED_AT:
        values = data.block(attributes)
    else:
        values = data.cells(random.choice(attributes, _CELLS_LOOKED_AT), random.choice(len(data), _CELLS_LOOKED_AT))
    return bool(((values == 0) | (values == 1) | np.isnan(values)).all())
