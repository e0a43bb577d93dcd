"""Filters that change what attributes and labels are called, or which is the class, and no value."""

from collections import Counter
from dataclasses import replace
from functools import partial
from typing import Any

from core.algorithms.filters import shared_options as shared
from core.compat.patterns import compiled, replaced
from core.dataset.attribute import Attribute, Kind
from core.dataset.ranges import range_indices, single_index
from core.dataset.table import Dataset
from core.scheme.capabilities import Capabilities
from core.scheme.kinds.filter import Conversion, Filter
from core.scheme.option_types import Position
from core.scheme.options import attribute_range, declared, switch, text
from core.support.errors import DataError, listed
from core.support.storable import storable


class RenameAttribute(Filter):
    """Renames attributes, by finding a pattern in their names and replacing it.

    To give one attribute a new name, put its number in attributeIndices and the name in replace. The pattern is a
    regular expression. In the replacement, $0 stands for what was found and $1 for its first bracketed part.
    """

    full_name = "weka.filters.unsupervised.attribute.RenameAttribute"
    capabilities = Capabilities(attribute_weights=True)

    find: str = text("-find", r"([\s\S]+)", common=True, help="The pattern to look for. As it stands, the whole name.")
    replace: str = text("-replace", "$0", common=True, help="What takes its place.")
    remove: bool = switch("-remove", help="Put nothing in its place.")
    replace_all: bool = switch("-all", help="Replace every match in a name, not just the first.")
    attribute_indices: str = attribute_range("-R", "first-last", common=True, help="The attributes to rename.")
    invert_selection: bool = shared.invert_selection()

    def __post_init__(self) -> None:
        super().__post_init__()
        compiled(self.find)
        if self.remove or not self.replace:
            object.__setattr__(self, "remove", True)
            object.__setattr__(self, "replace", "")

    def _learn(self, data: Dataset) -> Conversion:
        names = [attribute.name for attribute in data.attributes]
        for index in set(range_indices(self.attribute_indices, data, self.invert_selection)):
            names[index] = replaced(self.find, self.replace, names[index], self.replace_all)
        if repeated := [name for name, count in Counter(names).items() if count > 1]:
            raise DataError(f"Two attributes would have the same name: {listed([repr(name) for name in repeated])}.")
        return partial(_renamed, tuple(names))


@storable("rename attributes")
def _renamed(names: tuple[str, ...], data: Dataset) -> Dataset:
    attributes = (replace(each, name=name) for each, name in zip(data.attributes, names, strict=True))
    return replace(data, attributes=tuple(attributes))


class Obfuscate(Filter):
    """Hides what the data is about: the attributes become A1, A2 and so on, and their labels V1, V2 and so on.

    Numbers, dates and string attributes keep their values, and the last also their names. So this alone does not make
    data about people anonymous.
    """

    full_name = "weka.filters.unsupervised.attribute.Obfuscate"
    capabilities = Capabilities(attribute_weights=True)

    def _learn(self, data: Dataset) -> Conversion:
        return _obfuscated

    def _relation(self, data: Dataset) -> str:
        return super()._relation(replace(data, relation="R"))


@storable("obfuscate")
def _obfuscated(data: Dataset) -> Dataset:
    def disguised(index: int) -> Attribute:
        attribute = data.attributes[index]
        if attribute.kind is Kind.STRING:
            return attribute
        labels = tuple(f"V{code + 1}" for code in range(len(attribute.labels)))
        return replace(attribute, name=f"A{index + 1}", labels=labels)

    return data.with_replaced(range(len(data.attributes)), lambda index: [(disguised(index), data.column(index))])


class _ClassPosition(Position):
    accepts = "one attribute's number or name, first, last, or 0 for none"

    def _valid(self, value: Any) -> str:
        return "0" if value == "0" else {"1": "first"}.get(value) or super()._valid(value)


class ClassAssigner(Filter):
    """Makes an attribute the class, and changes nothing else.

    Inside a MultiFilter, it gives the supervised filters after it their class.
    """

    full_name = "weka.filters.unsupervised.attribute.ClassAssigner"
    capabilities = Capabilities(attribute_weights=True)

    class_index: str = declared(
        _ClassPosition(flag="-C", default="last", common=True, help="The new class, or 0 for none."), "last"
    )

    def _learn(self, data: Dataset) -> Conversion:
        return partial(_with_class, None if self.class_index == "0" else single_index(self.class_index, data))


@storable("set class")
def _with_class(index: int | None, data: Dataset) -> Dataset:
    return data.with_class(index)
