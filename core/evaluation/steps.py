"""The filters that have been applied to some data, and what each changed, in words."""

import re
from collections.abc import Iterable, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from typing import Any

import numpy as np

from core.compat.patterns import literal_replacement
from core.dataset import editing
from core.dataset.attribute import Attribute
from core.dataset.headers import matched
from core.dataset.preparation import HandEdit
from core.dataset.ranges import range_indices, range_text
from core.dataset.table import Columns, Dataset, bare_header
from core.scheme.kinds.filter import Filter
from core.scheme.option_types import Position, Range
from core.scheme.registry import built_in
from core.support import progress
from core.support.arrays import Floats
from core.support.errors import DataError, OptionError, PukekoError, counted, listed

_BLOCK_CELLS = 400_000
_FOR_MISSING = -np.pi  # a value that no data is likely to have


@dataclass(frozen=True, eq=False)
class Step:
    filter: Filter | None
    """None for an edit by hand."""
    before: Dataset
    after: Dataset
    change: str
    """What it did, in words; empty if it changed nothing but the name of the relation."""

    @property
    def name(self) -> str:
        return self.filter.short_name() if self.filter else "Edit"

    @property
    def title(self) -> str:
        """Its name and its changed options, with attributes by name."""
        if self.filter is None:
            return self.name
        words = self.filter.arguments(only_changed=True)
        for option in self.filter.options():
            if isinstance(option, Range | Position) and option.flag in words:
                with suppress(PukekoError, ValueError):  # a position at which to insert may lie past the end
                    chosen = range_indices(self.filter.value_of(option), self.before)
                    names = [self.before.attributes[index].name for index in chosen]
                    words[words.index(option.flag) + 1] = listed(names, 3)
        return re.sub(r"weka\.(?:[a-z]+\.)+", "", " ".join([self.name, *words]))

    def __str__(self) -> str:
        return f"{self.name}: {self.change or 'changed nothing'}."


def apply_step(scheme: Filter, data: Dataset) -> Step:
    with progress.stage(0, 1, f"Applying {scheme.short_name()}"):
        after = scheme.apply(data)
    return step_between(data, after, scheme)


def step_between(before: Dataset, after: Dataset, scheme: Filter | None = None) -> Step:
    assigns_class = scheme is not None and scheme.short_name() == "ClassAssigner"
    if assigns_class:
        change = "left no class" if after.class_index is None else f"made {after.class_attribute.name} the class"
        return Step(scheme, before, after, change if after.class_index != before.class_index else "")
    if after.class_index is None and before.class_index is not None:  # the class was removed
        after = after.with_class(-1)
    if scheme is None and (edited := _edited_columns(before, after)):
        after = after.after(HandEdit("an edit", bare_header(after), edited))
    return Step(scheme, before, after, describe_change(before, after))


def _edited_columns(before: Dataset, after: Dataset) -> tuple[str, ...]:
    """Those that lost a value, or a gap, in every row that had it, as by Replace values. Mending a cell is less."""
    for renaming in after.history[len(before.history) :]:
        with suppress(DataError):
            before = renaming.apply(matched(renaming.header, before))
    old = {attribute.name: index for index, attribute in enumerate(before.attributes)}
    kept = [(old[each.name], index) for index, each in enumerate(after.attributes) if each.name in old]
    olds, news = [index for index, _ in kept], [index for _, index in kept]
    changed = _changed_columns(before, olds, after, news) if len(before) == len(after) else [True] * len(kept)
    return tuple(
        after.attributes[new].name
        for (earlier, new), is_changed in zip(kept, changed, strict=True)
        if is_changed and _lost_a_value(before, earlier, after, new)
    )


def _lost_a_value(before: Dataset, old: int, after: Dataset, new: int) -> bool:
    was, now = before.attributes[old], after.attributes[new]
    values, times = np.unique(before.column(old), return_counts=True)
    remaining = np.unique(after.column(new), return_counts=True)[0]  # with counts it sorts, which beats hashing
    deleted = max(len(before) - len(after), 1)  # a value that went with its rows was not replaced
    values = values[times > deleted]
    if was == now:  # which spares writing out every value of a large table
        return len(values) > 0 and not _are_among(values, remaining)
    return not set(map(was.text, values.tolist())) <= set(map(now.text, remaining.tolist()))


def _are_among(values: Floats, rising: Floats) -> bool:
    places = rising.searchsorted(values)
    return bool(places.max() < len(rising)) and np.array_equal(rising[places], values, equal_nan=True)


def redo_steps(first: Filter, steps: Sequence[Step]) -> list[Step]:
    """The steps again, with another filter in the first. Each later one keeps the class that it had, if it can."""
    done: list[Step] = []
    for number, step in enumerate(steps):
        if step.filter is None:
            raise DataError("A later step is an edit by hand, which cannot be made again. Undo it first.")
        data = with_class_of(step.before, done[-1].after) if done else step.before
        with progress.stage(number / len(steps), (number + 1) / len(steps)):
            try:
                done.append(apply_step(_following_names(step.filter, step.before, data) if done else first, data))
            except PukekoError as error:
                message = f"The later step {step.name} would then fail. {error}" if done else str(error)
                raise DataError(message) from None
    return done


def with_class_of(model: Dataset, data: Dataset) -> Dataset:
    """The data with the class that `model` has, followed by name. If it has no such attribute, it keeps its own."""
    if model.class_index is None:
        return data.with_class(None)
    return data.with_class(model.class_attribute.name) if has_class_of(model, data) else data


def has_class_of(model: Dataset, data: Dataset) -> bool:
    return model.class_index is not None and any(each.name == model.class_attribute.name for each in data.attributes)


def _following_names(scheme: Filter, old: Dataset, new: Dataset) -> Filter:
    """The filter with the numbers that its attributes have now. Raises DataError if one of them has gone."""
    changes: dict[str, Any] = {}
    for option in scheme.options():
        if isinstance(option, Range | Position) and not re.search("first|last", typed := scheme.value_of(option)):
            with suppress(OptionError, ValueError):  # a position at which to insert may lie past the end
                chosen = range_indices(typed, old, directed=True)
                if (places := [new.index_of(old.attributes[index].name) for index in chosen]) != chosen:
                    changes[option.field] = range_text(places, in_order=True)
    return replace(scheme, **changes)


def removing(indices: Iterable[int]) -> Filter:
    """The filter that removes the attributes at these positions, from 0."""
    return built_in("attribute.Remove", Filter, attribute_indices=range_text(indices))


def naming_rows(index: int) -> Filter:
    """The filter that sets an attribute aside as the rows' names."""
    return built_in("attribute.Remove", Filter, attribute_indices=range_text([index]), row_names=True)


def making_nominal(data: Dataset, indices: Sequence[int]) -> Filter:
    """For attributes that are all numeric, or all strings."""
    if data.attributes[indices[0]].is_numeric:
        return built_in("NumericToNominal", Filter, attribute_indices=range_text(indices))
    return built_in("StringToNominal", Filter, attribute_range=range_text(indices))


def making_class(index: int) -> Filter:
    return built_in("ClassAssigner", Filter, class_index=range_text([index]))


def renaming(data: Dataset, index: int, name: str) -> Filter:
    """Raises DataError if the name is empty or taken."""
    name = editing.renamed(data.header(), index, name).attributes[index].name
    return built_in("RenameAttribute", Filter, replace=literal_replacement(name), attribute_indices=range_text([index]))


def describe_change(before: Dataset, after: Dataset) -> str:
    if renamed := _renamed(before, after):
        return f"renamed {listed(renamed, 3)}"
    old, new = ({each.name: index for index, each in enumerate(data.attributes)} for data in (before, after))
    kept = [name for name in new if name in old]
    retyped = [name for name in kept if not _same_type(before.attributes[old[name]], after.attributes[new[name]])]
    alike = sorted(set(kept) - set(retyped), key=new.__getitem__)
    parts = [
        _clause("removed", [name for name in old if name not in new]),
        _clause("added", [name for name in new if name not in old]),
        _clause("converted", retyped),
        "reordered the attributes" if kept != [name for name in old if name in new] else "",
    ]
    if after.row_names and after.row_names[0].name in old.keys() - new.keys():
        parts.append(f"{after.row_names[0].name} now names the rows")
    if len(before) != len(after):
        parts.append(f"went from {len(before)} to {counted(len(after), 'instance')}")
    elif len(alike) == len(old) == len(new) > 1 and _is_shuffled(before, after):
        parts.append("put the instances in another order")
    else:
        changed = _changed_columns(before, [old[name] for name in alike], after, [new[name] for name in alike])
        names = [name for name, is_changed in zip(alike, changed, strict=True) if is_changed]
        parts.append(_clause("changed the values of", names))
        parts.append("" if np.array_equal(before.weights, after.weights) else "changed the weights")
    return "; ".join(filter(None, parts))


def _renamed(before: Dataset, after: Dataset) -> list[str]:
    """Such as `Sex to Gender`, if new names are all that changed."""
    if len(before.attributes) != len(after.attributes) or len(before) != len(after):
        return []
    pairs = list(zip(before.attributes, after.attributes, strict=True))
    renamed = [f"{old.name} to {new.name}" for old, new in pairs if old.name != new.name]
    everything = list(range(len(pairs)))
    if not renamed or not all(_same_type(*pair) for pair in pairs):
        return []
    return [] if any(_changed_columns(before, everything, after, everything)) else renamed


def _clause(verb: str, names: list[str]) -> str:
    return f"{verb} {counted(len(names), 'attribute')} ({listed(names, 3)})" if names else ""


def _same_type(old: Attribute, new: Attribute) -> bool:
    return old.kind is new.kind and (old.labels == new.labels or not old.is_nominal)


def _is_shuffled(before: Dataset, after: Dataset) -> bool:
    """Whether the same rows come in another order, judged by a weighted sum of each row."""
    mix = np.random.default_rng(0).random(len(before.attributes))
    with np.errstate(all="ignore"):
        first, second = (_row_sums(mix, data.columns) for data in (before, after))
    same_order = np.allclose(first, second, rtol=1e-12)
    return not same_order and np.allclose(np.sort(first), np.sort(second), rtol=1e-12)


def _row_sums(mix: Floats, columns: Columns) -> Floats:
    if isinstance(columns, np.ndarray):  # a column at a time, which spares a copy of the table
        sums = np.zeros(columns.shape[1])
        for weight, column in zip(mix, columns, strict=True):
            sums += weight * np.nan_to_num(column, nan=_FOR_MISSING)
        return sums
    columns = columns.copy()
    columns.data = np.nan_to_num(columns.data, nan=_FOR_MISSING)
    return np.asarray(mix @ columns)


def _changed_columns(before: Dataset, old: list[int], after: Dataset, new: list[int]) -> list[bool]:
    changed: list[bool] = []
    step = max(1, _BLOCK_CELLS // max(1, len(before)))  # a few at a time, so that sparse data is not made dense whole
    for start in range(0, len(old), step):
        first, second = before.block(old[start : start + step]), after.block(new[start : start + step])
        changed += ((first != second) & ~(np.isnan(first) & np.isnan(second))).any(axis=1).tolist()
    return changed
