"""Filters that drop attributes, or put them in another order."""

from abc import ABC, abstractmethod
from collections import Counter
from dataclasses import replace
from enum import Enum
from functools import partial

from core.compat.patterns import compiled, matches
from core.dataset.ranges import range_indices, range_text
from core.dataset.summary import summarize
from core.dataset.table import Dataset
from core.scheme.capabilities import Capabilities
from core.scheme.kinds.filter import Conversion, Filter
from core.scheme.options import attribute_range, real, switch, text, word_choice
from core.support.errors import DataError
from core.support.storable import storable


class Selector(Filter, ABC):
    """A filter that keeps some of the attributes, just as they are."""

    capabilities = Capabilities(attribute_weights=True)

    @abstractmethod
    def _kept(self, data: Dataset) -> list[int]:
        """The positions of the attributes to keep, in their new order."""

    def _learn(self, data: Dataset) -> Conversion:
        if not (kept := self._kept(data)):
            raise DataError("That would remove every attribute. Keep at least one.")
        return partial(_selected, kept)


@storable("keep attributes")
def _selected(kept: list[int], data: Dataset) -> Dataset:
    """If any attribute is kept twice, all are numbered to keep the names apart."""
    data = data.select(kept)
    if len(set(kept)) == len(kept):
        return data
    seen: Counter[str] = Counter()
    numbered = []
    for attribute in data.attributes:
        seen[attribute.name] += 1
        numbered.append(replace(attribute, name=f"{attribute.name}_{seen[attribute.name]}"))
    return replace(data, attributes=tuple(numbered))


class Remove(Selector):
    """Removes the attributes with the given numbers or names.

    With invertSelection it keeps just those, in the order in which they are given.
    """

    full_name = "weka.filters.unsupervised.attribute.Remove"

    invert_selection: bool = switch("-V", common=True, help="Keep the listed attributes, and remove the others.")
    attribute_indices: str = attribute_range("-R", common=True, help="The attributes to remove, counted from 1.")
    row_names: bool = switch(
        "-row-names", help="Pukeko's own: the first removed attribute stays as the rows' names, and is not learnt from."
    )

    def _kept(self, data: Dataset) -> list[int]:
        kept = list(dict.fromkeys(range_indices(self.attribute_indices, data, invert=not self.invert_selection)))
        return sorted(kept) if len(kept) == len(data.attributes) else kept

    def _learn(self, data: Dataset) -> Conversion:
        selection = super()._learn(data)
        removed = range_indices(self.attribute_indices, data, invert=self.invert_selection)
        return partial(_named, removed[0], selection) if self.row_names and removed else selection

    def _relation(self, data: Dataset) -> str:
        return super()._relation(data).removesuffix("-row-names")


@storable("name rows")
def _named(index: int, selection: Conversion, data: Dataset) -> Dataset:
    return replace(selection(data), row_names=(data.attributes[index], data.column(index)))


class RemoveByName(Selector):
    """Removes the attributes whose names match a pattern.

    The pattern is a regular expression, which must match the whole name, capitals included: petal.* removes every
    attribute that starts with petal, and id|name removes just those two. The class is always kept.
    """

    full_name = "weka.filters.unsupervised.attribute.RemoveByName"

    expression: str = text("-E", "^.*id$", common=True, help="The pattern. As it stands, any name that ends in id.")
    invert_selection: bool = switch("-V", common=True, help="Keep the attributes that match, and remove the others.")

    def __post_init__(self) -> None:
        super().__post_init__()
        compiled(self.expression)

    def _kept(self, data: Dataset) -> list[int]:
        return [
            index
            for index, attribute in enumerate(data.attributes)
            if index == data.class_index or matches(self.expression, attribute.name) == self.invert_selection
        ]

    def _relation(self, data: Dataset) -> str:
        """Weka first names the Remove that does the same."""
        kept = set(self._kept(data))
        listed = kept if self.invert_selection else set(range(len(data.attributes))) - kept
        same = Remove(invert_selection=self.invert_selection, attribute_indices=range_text(listed))
        return super()._relation(replace(data, relation=same._relation(data)))


class RemovedType(Enum):
    NOMINAL = "Delete nominal attributes"
    NUMERIC = "Delete numeric attributes"
    STRING = "Delete string attributes"
    DATE = "Delete date attributes"
    RELATIONAL = "Delete relational attributes"


class RemoveType(Selector):
    """Removes all the attributes of one type.

    Dates count as a type of their own here. The class is always kept.
    """

    full_name = "weka.filters.unsupervised.attribute.RemoveType"

    invert_selection: bool = switch("-V", common=True, help="Keep the attributes of this type, and remove the others.")
    attribute_type: RemovedType = word_choice(
        "-T",
        {member.name.lower(): member for member in RemovedType},
        RemovedType.STRING,
        common=True,
        help="The type of the attributes to remove.",
    )

    def _kept(self, data: Dataset) -> list[int]:
        return [
            index
            for index, attribute in enumerate(data.attributes)
            if index == data.class_index or (attribute.kind.name == self.attribute_type.name) == self.invert_selection
        ]


class RemoveUseless(Selector):
    """Removes the attributes that never vary, and nominal ones that vary too much.

    An attribute with a single value cannot tell rows apart. One with a new label in nearly every row, such as a
    name, says nothing about rows to come. The class is always kept.
    """

    full_name = "weka.filters.unsupervised.attribute.RemoveUseless"

    maximum_variance_percentage_allowed: float = real(
        "-M", 99.0, common=True, help="The most labels that a nominal attribute may use, as a percentage of its values."
    )

    def _kept(self, data: Dataset) -> list[int]:
        return [
            index for index in range(len(data.attributes)) if index == data.class_index or self._is_useful(data, index)
        ]

    def _is_useful(self, data: Dataset, index: int) -> bool:
        summary = summarize(data, index)
        if summary.distinct < 2:
            return False
        variety = summary.distinct / (summary.rows - summary.missing) * 100
        return not summary.attribute.is_nominal or variety <= self.maximum_variance_percentage_allowed


class Reorder(Selector):
    """Puts the attributes in the given order.

    For example, 2-last,1 moves the first attribute to the end, and last-first reverses them all. Attributes that are
    not listed are removed. If one is listed twice it is copied, and every name gets a number.
    """

    full_name = "weka.filters.unsupervised.attribute.Reorder"

    attribute_indices: str = attribute_range("-R", "first-last", common=True, help="The attributes in their new order.")

    def _kept(self, data: Dataset) -> list[int]:
        kept = range_indices(self.attribute_indices, data, directed=True)
        if data.class_index is not None and kept.count(data.class_index) > 1:
            name = data.class_attribute.name
            raise DataError(f"The class, '{name}', is listed more than once. List it once at most.")
        return kept
