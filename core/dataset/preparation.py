"""Taking a raw file through the steps that a model's training data went through, as they were fitted on that."""

import math
from collections.abc import Iterator, Mapping
from contextlib import suppress
from dataclasses import dataclass, replace
from typing import NamedTuple

import numpy as np

from core.dataset.attribute import Attribute, Kind, label_codes
from core.dataset.headers import is_truth_as_number, labels_by_number, truth_labels
from core.dataset.table import Column, Dataset, Transform
from core.support import progress
from core.support.arrays import Floats, distinct
from core.support.errors import DataError, counted, did_you_mean, listed, shortened

_MOST_NOTES = 5


class Prepared(NamedTuple):
    data: Dataset
    """With the model's attributes, and a row for each row of the file."""
    notes: tuple[str, ...]


class _Gap(NamedTuple):
    """Something that a step wanted of one column and did not get."""

    column: str
    message: str
    """Empty if the whole column is absent."""
    is_fatal: bool
    is_about_a_value: bool = True
    """If not, it says only that values are absent, as those of the class may be."""


@dataclass(frozen=True, eq=False)
class _Stage:
    """What went into one step, by name, and what came out."""

    given: list[str]
    made: list[str]
    gaps: list[_Gap]

    def sources(self, wanted: set[str], even_kept: bool) -> set[str]:
        """The given columns behind these made ones. A new column comes from those that it replaced.

        It may also draw on columns that stay, as an expression does. Those count if `even_kept`.
        """
        given = set(self.given)
        if not wanted.intersection(self.made) - given:
            return wanted
        new = set(self.made) - given
        return (wanted - new) | (given if even_kept and given <= set(self.made) else given.difference(self.made))

    def source_of(self, name: str) -> str:
        """The name that a column had before a step that may have renamed it."""
        is_renamed = name in self.made and name not in self.given and len(self.made) == len(self.given)
        return self.given[self.made.index(name)] if is_renamed else name


def raw_header(header: Dataset) -> Dataset:
    """The attributes of the file that the training data was read from, with the class that it came to have."""
    if not header.history:
        return header
    raw = header.history[0].header
    with suppress(DataError):
        return raw.with_class(None if header.class_index is None else header.class_attribute.name)
    return raw.with_class(None)


def step_names(header: Dataset) -> list[str]:
    return list(dict.fromkeys(step.name.rpartition(".")[2] for step in header.history))


def prepared(header: Dataset, raw: Dataset) -> Prepared:
    """The rows of `raw` after the steps in the header's history. Columns are found by name, in any order.

    Only the columns that the model depends on have to be there, and only their faults are reported.
    """
    data, stages = _through_steps(header, raw)
    if len(raw) > 1:
        empty = (
            name
            for index, name in enumerate(_names(raw))
            if raw.has_missing[index] and np.isnan(raw.column(index)).all()
        )
        stages[0].gaps.extend(
            _Gap(name, f"'{name}' has no value in any row.", is_fatal=False, is_about_a_value=False) for name in empty
        )
    notes = _judged(header, stages, _names(raw))
    if header.class_index is not None:
        data = _with_true_class(data, raw, stages)
    relation = header.relation.replace(raw_header(header).relation, raw.relation, 1)
    return Prepared(replace(data, relation=relation, history=header.history), (*notes, *_remarks(header, stages)))


def _through_steps(header: Dataset, raw: Dataset) -> tuple[Dataset, list[_Stage]]:
    data = raw
    stages: list[_Stage] = []
    for number, step in enumerate(header.history):
        with progress.stage(number / len(header.history), (number + 1) / len(header.history)):
            given, gaps = _conformed(step.header, data, raw)
            data = step.apply(given)
        if len(data) != len(raw):
            raise DataError(f"The step {step.name} changes the number of rows, so a file cannot go through it.")
        stages.append(_Stage(_names(given), _names(data), gaps))
        for old, new in _retyped_columns(given, data):
            if data.attributes[new].kind is Kind.STRING:
                data = _with_own_texts(data, new, raw, stages)
            elif data.attributes[new].is_nominal:
                gaps += _unseen(
                    data.attributes[new].name, as_texts((given.attributes[old], given.column(old))), data.column(new)
                )
    data, gaps = _conformed(header, data, raw)
    return data, [*stages, _Stage(_names(data), _names(data), gaps)]


def _retyped_columns(given: Dataset, made: Dataset) -> list[tuple[int, int]]:
    """The position before and after of each column whose type a step changed."""
    old = {each.name: (index, each.kind) for index, each in enumerate(given.attributes)}
    new = enumerate(made.attributes)
    return [
        (old[each.name][0], index) for index, each in new if each.name in old and old[each.name][1] is not each.kind
    ]


def _with_own_texts(data: Dataset, index: int, raw: Dataset, stages: list[_Stage]) -> Dataset:
    """Sentences in a CSV file are labels until a step makes them strings. New ones were lost on the way there."""
    name = data.attributes[index].name
    for stage in reversed(stages):
        name = stage.source_of(name)
        stage.gaps[:] = [gap for gap in stage.gaps if gap.column != name or gap.is_fatal]
    if name not in _names(raw):
        return data
    column = _as_strings(data.attributes[index], (raw.attributes[raw.index_of(name)], raw.column(name)), [])
    return data.with_replaced([index], lambda _: [column])


def _names(data: Dataset) -> list[str]:
    return [attribute.name for attribute in data.attributes]


def _conformed(header: Dataset, data: Dataset, raw: Dataset) -> tuple[Dataset, list[_Gap]]:
    """The data with just the header's attributes. A column that was added by hand is looked for in the file."""
    if data.attributes == header.attributes:
        return data.with_class(header.class_index), []
    places = {each.name: (table, index) for table in (raw, data) for index, each in enumerate(table.attributes)}
    gaps: list[_Gap] = []

    def columns() -> Iterator[Column]:
        for wanted in header.attributes:
            if wanted.name not in places:
                gaps.append(_Gap(wanted.name, "", is_fatal=True, is_about_a_value=False))
                yield wanted, np.full(len(data), np.nan)
                continue
            table, index = places[wanted.name]
            convert = _as_numbers if wanted.is_numeric else _as_labels if wanted.is_nominal else _as_strings
            yield convert(wanted, (table.attributes[index], table.column(index)), gaps)

    return data.with_columns(columns()).with_class(header.class_index), gaps


def as_texts(column: Column) -> tuple[tuple[str, ...], Floats]:
    """The different values of a column as text, and each row's position among them."""
    attribute, values = column
    if not attribute.is_numeric:
        return attribute.labels, values
    numbers = distinct(values)
    texts = tuple(attribute.text(number, 15) for number in numbers.tolist())
    return texts, np.where(np.isnan(values), np.nan, numbers.searchsorted(values))


def _as_strings(wanted: Attribute, column: Column, gaps: list[_Gap]) -> Column:
    texts, codes = as_texts(column)
    return replace(wanted, labels=texts), codes


def _as_labels(wanted: Attribute, column: Column, gaps: list[_Gap]) -> Column:
    texts, codes = as_texts(column)
    texts = truth_labels(wanted, texts)
    known = {label: float(code) for code, label in enumerate(wanted.labels)}
    if not known.keys() >= set(texts):
        by_number = labels_by_number(wanted)
        for number, text in labels_by_number(replace(wanted, labels=texts)).items():
            if number in by_number:
                known.setdefault(text, known[by_number[number]])
    values = _looked_up(known, texts, codes)
    gaps += _unseen(wanted.name, (texts, codes), values)
    return wanted, values


def _unseen(name: str, given: tuple[tuple[str, ...], Floats], values: Floats) -> list[_Gap]:
    """For values that were there as texts, and are missing as labels."""
    texts, codes = given
    if not len(lost := codes[np.isnan(values) & ~np.isnan(codes)]):
        return []
    unseen = listed([f"'{texts[int(code)]}'" for code in distinct(lost)])
    message = f"'{name}' has {unseen} in {counted(len(lost), 'row')}, which the training data does not have."
    is_text = 2 * len(lost) > len(codes) and texts[int(lost[0])].count(" ") > 2
    advice = " To learn from its words, give it the type String when you open the training file." if is_text else ""
    return [_Gap(name, f"{message} That counts as missing.{advice}", is_fatal=False)]


def _as_numbers(wanted: Attribute, column: Column, gaps: list[_Gap]) -> Column:
    attribute, codes = column
    if attribute.is_numeric or is_truth_as_number(wanted, attribute):
        return wanted, codes
    known = {}
    for text in attribute.labels:
        with suppress(DataError):
            known[text] = wanted.encode(text)
    values = _looked_up(known, attribute.labels, codes)
    if len(rows := np.flatnonzero(np.isnan(values) & ~np.isnan(codes))):
        word = attribute.stray_word or f"'{shortened(attribute.text(codes[rows[0]]))}' in row {rows[0] + 1}"
        kind = "a date" if wanted.kind is Kind.DATE else "a number"
        message = f"'{wanted.name}' is {wanted.kind.value} in the training data, but {word} is not {kind}."
        gaps.append(_Gap(wanted.name, f"{message} Leave the cell empty if the value is not known.", is_fatal=True))
    return wanted, values


def _looked_up(known: Mapping[str, float], texts: tuple[str, ...], codes: Floats) -> Floats:
    return np.array([*(known.get(text, math.nan) for text in texts), math.nan])[label_codes(codes)]


def _judged(header: Dataset, stages: list[_Stage], in_file: list[str]) -> list[str]:
    """Go back from the model's attributes to the file's, and keep the gaps that lie on the way."""
    needed = {header.attributes[index].name for index in header.predictors}
    class_name = "" if header.class_index is None else header.class_attribute.name
    perhaps = needed
    found: list[_Gap] = []
    for stage in reversed(stages):
        needed = stage.sources(needed, even_kept=False)
        perhaps = stage.sources(perhaps, even_kept=True)
        if (former_name := stage.source_of(class_name)) != class_name:  # it was renamed, not used up
            needed = needed - {former_name}
            perhaps = perhaps - {former_name}
            class_name = former_name
        gaps = [
            gap for gap in stage.gaps if gap.column in perhaps or (gap.column == class_name and gap.is_about_a_value)
        ]
        found[:0] = [gap._replace(is_fatal=gap.is_fatal and gap.column in needed) for gap in gaps]
    if absent := list(dict.fromkeys(gap.column for gap in found if gap.is_fatal and not gap.message)):
        slip = did_you_mean(absent[0], set(in_file).difference(stages[0].given))
        columns = counted(len(absent), "column")
        raise DataError(f"The file lacks {columns} that the model needs: {listed(absent)}.{slip}")
    if fault := next((gap.message for gap in found if gap.is_fatal), ""):
        raise DataError(fault)
    lacking = "The file has no column '{}', which a step may have used. It counts as missing."
    notes = [gap.message or lacking.format(gap.column) for gap in found if gap.message or gap.column != class_name]
    if len(notes) > _MOST_NOTES:
        notes[_MOST_NOTES:] = [f"The like goes for {counted(len(notes) - _MOST_NOTES, 'more column')}."]
    return notes


def _raw_class_name(header: Dataset, stages: list[_Stage]) -> str:
    name = header.class_attribute.name
    for stage in reversed(stages):
        name = stage.source_of(name)
    return name


def _with_true_class(data: Dataset, raw: Dataset, stages: list[_Stage]) -> Dataset:
    """A step that was applied while another attribute was the class may have filled this one in."""
    assert data.class_index is not None
    name = _raw_class_name(data, stages)
    is_unknown = np.isnan(raw.column(name)) if name in _names(raw) else np.ones(len(raw), dtype=bool)
    if np.isnan(data.class_values[is_unknown]).all():
        return data
    blanked = data.class_attribute, np.where(is_unknown, np.nan, data.class_values)
    return data.with_replaced([data.class_index], lambda _: [blanked])


def _remarks(header: Dataset, stages: list[_Stage]) -> Iterator[str]:
    yield from (step.remark for step in header.history if isinstance(step, HandEdit))
    if header.history and header.class_index is not None and _is_class_rescaled(header, stages):
        yield (
            f"A step changed the numbers of '{header.class_attribute.name}', so the predictions are on that new scale. "
            "To avoid it, make it the class before you apply the step."
        )


def _is_class_rescaled(header: Dataset, stages: list[_Stage]) -> bool:
    """Each step that had it as a number is tried on two made-up values."""
    name = header.class_attribute.name
    values = np.array([3.0, 1234.5])
    for step, stage in reversed(list(zip(header.history, stages, strict=False))):
        made, name = name, stage.source_of(name)
        if name not in stage.given or not (attribute := step.header.attributes[stage.given.index(name)]).is_numeric:
            continue
        probe = Dataset.from_columns("", [attribute], values[np.newaxis])
        after = step.apply(_conformed(step.header, probe, probe)[0])
        if after.attributes[after.index_of(made)].is_numeric:
            is_changed = not np.array_equal(after.column(made), values)
        else:
            is_changed = not labels_by_number(after.attributes[after.index_of(made)])  # ranges, in place of codes
            is_changed = is_changed and step.header.class_index != stage.given.index(name)
        if is_changed:
            return True
    return False


@dataclass(frozen=True, eq=False)
class HandEdit(Transform):
    """Cells that were changed in the Viewer. That cannot be done to other rows, but it can be said."""

    columns: tuple[str, ...]

    def apply(self, data: Dataset) -> Dataset:
        return data

    @property
    def remark(self) -> str:
        return f"Values of {listed(self.columns)} were edited by hand in the training data, but not in this file."


@dataclass(frozen=True, eq=False)
class Renaming(Transform):
    """An attribute that was given another name or other labels in the Viewer."""

    index: int
    attribute: Attribute
    codes: tuple[int, ...] = ()
    """For each old label, its position among the new ones. Empty if they are the same."""

    def apply(self, data: Dataset) -> Dataset:
        old, values = data.attributes[self.index], data.column(self.index)
        if not self.codes:
            return data.with_replaced([self.index], lambda _: [(replace(old, name=self.attribute.name), values)])
        recoded = np.array([*self.codes, math.nan])[label_codes(values)]
        return data.with_replaced([self.index], lambda _: [(self.attribute, recoded)])
