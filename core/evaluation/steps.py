"""The filters that have been applied to some data, one after another."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from core.dataset.ranges import range_text
from core.dataset.table import Dataset
from core.evaluation.changes import describe_change
from core.scheme.kinds.filter import Filter
from core.scheme.registry import built_in
from core.support import progress
from core.support.errors import DataError, PukekoError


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
                raise DataError(
                    f"The later step {step.name} would then fail. {error}" if done else str(error)
                ) from None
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
