"""The filters that have been applied to some data, and what each changed, in words."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass

import numpy as np

from core.dataset.attribute import Attribute
from core.dataset.ranges import range_text
from core.dataset.table import Columns, Dataset
from core.scheme.kinds.filter import Filter
from core.scheme.registry import built_in
from core.support import progress
from core.support.errors import DataError, PukekoError, counted, listed

_BLOCK_CELLS = 4_000_000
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

    def __str__(self) -> str:
        return f"{self.name}: {self.change or 'changed nothing'}."


def apply_step(scheme: Filter, data: Dataset) -> Step:
    with progress.stage(0, 1, f"Applying {scheme.short_name()}"):
        after = scheme.apply(data)
    return step_between(data, after, scheme)


def step_between(before: Dataset, after: Dataset, scheme: Filter | None = None) -> Step:
    if after.class_index is None and before.class_index is not None:  # the class was removed
        after = after.with_class(-1)
    return Step(scheme, before, after, describe_change(before, after))


def redo_steps(first: Filter, steps: Sequence[Step]) -> list[Step]:
    """The steps again, with another filter in the first. Each later one keeps the class that it had, if it can."""
    done: list[Step] = []
    for number, step in enumerate(steps):
        if step.filter is None:
            raise DataError("A later step is an edit by hand, which cannot be made again. Undo it first.")
        data = with_class_of(step.before, done[-1].after) if done else step.before
        with progress.stage(number / len(steps), (number + 1) / len(steps)):
            try:
                done.append(apply_step(step.filter if done else first, data))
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


def removing(indices: Iterable[int]) -> Filter:
    """The filter that removes the attributes at these positions, from 0."""
    return built_in("attribute.Remove", Filter, attribute_indices=range_text(indices))


def describe_change(before: Dataset, after: Dataset) -> str:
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


def _clause(verb: str, names: list[str]) -> str:
    return f"{verb} {counted(len(names), 'attribute')} ({listed(names, 3)})" if names else ""


def _same_type(old: Attribute, new: Attribute) -> bool:
    return old.kind is new.kind and (old.labels == new.labels or not old.is_nominal)


def _is_shuffled(before: Dataset, after: Dataset) -> bool:
    """Whether the same rows come in another order, judged by a weighted sum of each row."""
    mix = np.random.default_rng(0).random(len(before.attributes))
    with np.errstate(all="ignore"):
        first, second = (np.asarray(mix @ _without_nan(data.columns)) for data in (before, after))
    same_order = np.allclose(first, second, rtol=1e-12)
    return not same_order and np.allclose(np.sort(first), np.sort(second), rtol=1e-12)


def _without_nan(columns: Columns) -> Columns:
    if isinstance(columns, np.ndarray):
        return np.nan_to_num(columns, nan=_FOR_MISSING)
    columns = columns.copy()
    columns.data = np.nan_to_num(columns.data, nan=_FOR_MISSING)
    return columns


def _changed_columns(before: Dataset, old: list[int], after: Dataset, new: list[int]) -> list[bool]:
    changed: list[bool] = []
    step = max(1, _BLOCK_CELLS // max(1, len(before)))  # a few at a time, so that sparse data is not made dense whole
    for start in range(0, len(old), step):
        first, second = before.block(old[start : start + step]), after.block(new[start : start + step])
        changed += ((first != second) & ~(np.isnan(first) & np.isnan(second))).any(axis=1).tolist()
    return changed
