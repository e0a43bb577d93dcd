"""What data a scheme accepts, and why some data does not suit it."""

import math
from collections.abc import Iterator
from dataclasses import dataclass
from enum import Enum

import numpy as np

from core.dataset.attribute import Kind
from core.dataset.roles import codes_in
from core.dataset.table import Dataset
from core.scheme.frozen import Frozen
from core.scheme.limits import MANY_LABELS, MOST_CELLS, has_too_many_classes, too_wide_as_columns
from core.support.errors import listed

EVERY_KIND = frozenset(Kind)
NOMINAL = frozenset({Kind.NOMINAL})
NOMINAL_OR_NUMBER = frozenset({Kind.NOMINAL, Kind.NUMERIC})
ALL_BUT_STRINGS = EVERY_KIND - {Kind.STRING}

_LIMIT = f"Past {MANY_LABELS:,} labels, labels × rows may be {MOST_CELLS:,} at most."


class Remedy(Enum):
    """A way to fix a problem. For a filter, the value is its place in the chooser."""

    DISCRETIZE = "supervised.attribute.Discretize"
    FILL_IN = "unsupervised.attribute.ReplaceMissingValues"
    COUNT_WORDS = "unsupervised.attribute.StringToWordVector"
    SPLIT_LABELS = "unsupervised.attribute.NominalToBinary"
    REMOVE_ATTRIBUTES = "unsupervised.attribute.Remove"
    MAKE_NOMINAL = "unsupervised.attribute.NumericToNominal"
    PICK_CLASS = "another class"


@dataclass(frozen=True)
class Problem:
    """One reason for a refusal. The message names the attributes at fault and says what to do."""

    message: str
    remedy: Remedy | None = None
    attributes: tuple[int, ...] = ()
    """What the remedy applies to: the attributes to change, or those that could be the class."""


class Capabilities(Frozen):
    attributes: frozenset[Kind] = EVERY_KIND
    classes: frozenset[Kind] | None = None
    """None if the scheme needs no class."""
    missing_values: bool = True
    row_weights: bool = True
    attribute_weights: bool = False
    needs_rows: bool = False
    splits_labels: bool = False
    """Whether it makes a column for each label."""
    two_classes: bool = False
    """Whether a nominal class must have exactly two labels."""

    def described(self) -> dict[str, str]:
        yes_no = {True: "yes", False: "no"}
        only_two = "; two labels only" if self.two_classes else ""
        return {
            "Attributes": _kinds(self.attributes),
            "Class": "any, or none" if self.classes is None else _kinds(self.classes) + only_two,
            "Missing values": yes_no[self.missing_values],
            "Row weights": yes_no[self.row_weights],
            "Attribute weights": yes_no[self.attribute_weights],
        }

    def problems(self, name: str, data: Dataset) -> list[Problem]:
        """Everything that keeps the scheme of this name from using the data, in the order in which to fix it."""
        found = [*self._class_problems(name, data), *self._attribute_problems(name, data)]
        found += label_problems(name, data, data.predictors if self.splits_labels else [])
        found += self.missing_value_problems(name, data)
        if not self.row_weights and (data.weights != 1).any():
            found.append(Problem(f"{name} cannot use row weights, and some rows here have a weight other than 1."))
        weighted = [index for index in data.predictors if data.attributes[index].weight != 1]
        if weighted and not self.attribute_weights:
            found.append(Problem(f"{name} cannot use attribute weights, as on {_names(data, weighted)}."))
        if self.needs_rows and not found and not len(data.labelled()):
            found.append(Problem(f"{name} needs at least one row whose class is known."))
        return found

    def missing_value_problems(self, name: str, data: Dataset) -> list[Problem]:
        gaps = () if self.missing_values else tuple(index for index in data.predictors if data.has_missing[index])
        if not gaps:
            return []
        message = (
            f"{name} cannot handle missing values, which occur in {_names(data, gaps)}. "
            "Fill them in with ReplaceMissingValues, or choose a scheme that accepts them, such as J48."
        )
        return [Problem(message, Remedy.FILL_IN, gaps)]

    def _class_problems(self, name: str, data: Dataset) -> Iterator[Problem]:
        if self.classes is None:
            return
        most_labels = 2 if self.two_classes else math.inf
        suitable = tuple(
            index
            for index, attribute in enumerate(data.attributes)
            if attribute.kind in self.classes and (not attribute.is_nominal or 1 < len(attribute.labels) <= most_labels)
        )
        if data.class_index in suitable and has_too_many_classes(data):
            yield _too_many_classes(name, data, suitable)
        if data.class_index in suitable:
            return
        if data.class_index is None:
            fault = "needs a class attribute, and none is set"
        elif Kind.NOMINAL in self.classes and data.class_count > most_labels:
            fault = f"needs a class with just two labels, and '{data.class_attribute.name}' has {data.class_count}"
            advice = f"Put it inside MultiClassClassifier{', or pick another class' if suitable else ''}."
            yield Problem(f"{name} {fault}. {advice}", Remedy.PICK_CLASS if suitable else None, suitable)
            return
        elif data.class_attribute.kind in self.classes:
            fault = f"needs a class with two labels or more, and '{data.class_attribute.name}' has fewer"
        else:
            kind = data.class_attribute.kind.value
            fault = f"needs a {_kinds(self.classes)} class, but '{data.class_attribute.name}' is {kind}"
            if Kind.NOMINAL in self.classes and (codes := codes_in(data, data.class_index)):
                advice = f"Its only values are {listed(codes)}, so make it nominal with the filter NumericToNominal"
                message = f"{name} {fault}. {advice} -R {data.class_index + 1}."
                yield Problem(message, Remedy.MAKE_NOMINAL, (data.class_index,))
                return
        advice = "Pick another class." if suitable else "No attribute here would do, so choose another scheme."
        if suitable and data.class_index is None:
            advice = "Pick one."
        yield Problem(f"{name} {fault}. {advice}", Remedy.PICK_CLASS if suitable else None, suitable)

    def _attribute_problems(self, name: str, data: Dataset) -> Iterator[Problem]:
        for kind in Kind:
            unfit = () if kind in self.attributes else data.predictors
            if not (at_fault := tuple(index for index in unfit if data.attributes[index].kind is kind)):
                continue
            remedy, advice = Remedy.REMOVE_ATTRIBUTES, "Remove them"
            if kind is Kind.STRING:
                remedy, advice = Remedy.COUNT_WORDS, "Turn their words into attributes with StringToWordVector"
                advice += ", or remove them"
            elif kind is not Kind.NOMINAL and Kind.NOMINAL in self.attributes:
                remedy, advice = Remedy.DISCRETIZE, "Turn them into ranges first, with the Discretize filter"
            message = f"{name} cannot use {kind.value} attributes: {_names(data, at_fault)}. {advice}."
            yield Problem(message, remedy, at_fault)


def label_problems(name: str, data: Dataset, attributes: list[int]) -> list[Problem]:
    """For a scheme that makes a column for each label of these attributes."""
    if isinstance(data.columns, np.ndarray) and (wide := too_wide_as_columns(data, attributes)):
        count = sum(len(data.attributes[index].labels) for index in wide)
        fault = f"{name} makes a column for each label, and there are {count:,} in {_names(data, wide)}"
        return [Problem(f"{fault}. {_LIMIT} Remove IDs and names.", Remedy.REMOVE_ATTRIBUTES, wide)]
    return []


def _too_many_classes(name: str, data: Dataset, suitable: tuple[int, ...]) -> Problem:
    fault = f"{name} cannot use '{data.class_attribute.name}' as the class: its {data.class_count:,} labels"
    others = tuple(index for index in suitable if len(data.attributes[index].labels) <= MANY_LABELS)
    message = f"{fault} look like IDs or names. {_LIMIT} Pick another class."
    return Problem(message, Remedy.PICK_CLASS if others else None, others)


def _kinds(kinds: frozenset[Kind]) -> str:
    return listed([kind.value for kind in Kind if kind in kinds]).replace(" and ", " or ")


def _names(data: Dataset, indices: tuple[int, ...] | list[int]) -> str:
    return listed([data.attributes[index].name for index in indices])
