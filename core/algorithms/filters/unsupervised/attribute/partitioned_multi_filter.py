"""PartitionedMultiFilter: several filters side by side, each on its own attributes."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from typing import Self

from core.algorithms.filters.all_filter import AllFilter
from core.dataset.arguments import as_dataset
from core.dataset.ranges import range_indices
from core.dataset.sparse import is_sparse
from core.dataset.table import Column, Data, Dataset, bare_header
from core.scheme.capabilities import Capabilities, Problem
from core.scheme.kinds.filter import Conversion, Filter, FittedFilter
from core.scheme.option_types import Range, Repeated
from core.scheme.options import declared, nested_list, switch
from core.support import progress
from core.support.errors import DataError, OptionError, counted
from core.support.storable import storable

_EVERY_ATTRIBUTE = ("first-last",)


class _InvertibleRange(Range):
    accepts = f"{Range.accepts}, or inv(1-2) for all but those"

    def _valid(self, value: object) -> str:
        listed, is_inverted = _unwrapped(str(value))
        return f"inv({super()._valid(listed)})" if is_inverted else super()._valid(value)


def _unwrapped(text: str) -> tuple[str, bool]:
    match = re.fullmatch(r"inv\((.*)\)", text.strip())
    return (match[1], True) if match else (text, False)


class PartitionedMultiFilter(Filter):
    """Applies each of several filters to its own attributes, and puts the results side by side.

    Use it to apply a filter that has no choice of attributes, such as Normalize, to only some of them. The first filter
    gets the first range and the class, the second the second range, and so on. A filter's own options count just the
    attributes that it gets. No filter may add or remove rows.

    The new names start with filtered-0-, filtered-1- and so on, or with unfiltered-. The class comes last, unchanged.
    """

    full_name = "weka.filters.unsupervised.attribute.PartitionedMultiFilter"
    capabilities = Capabilities(attribute_weights=True)

    remove_unused: bool = switch("-U", common=True, help="Remove the attributes that are in no range.")
    filters: tuple[Filter, ...] = nested_list(
        "-F", (AllFilter(),), base=Filter, common=True, help="The filters, one for each range."
    )
    ranges: tuple[str, ...] = declared(
        Repeated(
            flag="-R",
            default=_EVERY_ATTRIBUTE,
            item=_InvertibleRange(),
            hint="1,3-5",
            common=True,
            help="For each filter, the attributes that it gets. inv(1-2) is all but the first two.",
        ),
        _EVERY_ATTRIBUTE,
    )

    @property
    def is_supervised(self) -> bool:
        return any(each.is_supervised for each in self.filters)

    def problems(self, data: Dataset) -> list[Problem]:
        if len(self.filters) != len(self.ranges):
            counts = f"{counted(len(self.filters), 'filter')} (-F) and {counted(len(self.ranges), 'range')} (-R)"
            return [Problem(f"PartitionedMultiFilter has {counts}. Give each filter one range.")]
        try:
            return [  # with no remedy, since that would change the numbers that the ranges go by
                Problem(problem.message)
                for each, part in zip(self.filters, self._parts(data), strict=True)
                for problem in each.problems(data.select(part))
            ]
        except OptionError as error:
            return [Problem(str(error))]

    def _parts(self, data: Dataset) -> list[list[int]]:
        """For each filter, the attributes that it gets: as typed but, as in Weka, in file order if that is all."""
        target = [] if data.class_index is None else [data.class_index]
        parts = []
        for text in self.ranges:
            listed, is_inverted = _unwrapped(text)
            if not (part := list(dict.fromkeys(range_indices(listed, data, is_inverted) + target))):
                raise OptionError(f"The range '{text}' leaves its filter no attribute.")
            parts.append(sorted(part) if len(part) == len(data.attributes) else part)
        return parts

    def fit(self, data: Data) -> FittedFilter:
        return self.fit_and_apply(as_dataset(data))[0]

    def fit_and_apply(self, data: Dataset) -> tuple[FittedFilter, Dataset]:
        self.check(data)
        parts = self._parts(data)
        steps = []
        results = []
        for done, (each, part) in enumerate(zip(self.filters, parts, strict=True)):
            with progress.stage(done / len(parts), (done + 1) / len(parts)):
                step, result = each.fit_and_apply(replace(data.select(part), history=()))
            steps.append(step)
            results.append(result)
        unused = [] if self.remove_unused else sorted(set(data.predictors).difference(*parts))
        conversion = _SideBySide(tuple(steps), parts, unused)
        fitted = FittedFilter(bare_header(data), conversion, self.settled(data)._relation(data), self.full_name)
        return fitted, fitted.recorded(data, conversion.joined(data, results))

    def _learn(self, data: Dataset) -> Conversion:
        return self.fit(data).conversion

    def settled(self, data: Dataset) -> Self:
        pairs = zip(self.filters, self._parts(data), strict=True)
        return replace(self, filters=tuple(each.settled(data.select(part)) for each, part in pairs))


@storable("filters side by side")
@dataclass(frozen=True, eq=False)
class _SideBySide:
    steps: tuple[FittedFilter, ...]
    parts: list[list[int]]
    unused: list[int]

    def __call__(self, data: Dataset) -> Dataset:
        pairs = zip(self.steps, self.parts, strict=True)
        return self.joined(data, [step.apply(data.select(part)) for step, part in pairs])

    def joined(self, data: Dataset, results: Sequence[Dataset]) -> Dataset:
        for number, result in enumerate(results, 1):
            if len(result) != len(data):
                raise DataError(
                    f"Filter number {number} in PartitionedMultiFilter turns {counted(len(data), 'row')} into "
                    f"{len(result):,}, so the parts do not fit side by side. Apply that filter by itself."
                )
        # Word vectors would fill the memory if they were stored dense.
        storage = next(filter(is_sparse, results), data).columns
        return replace(data, columns=storage).with_columns(self._columns(data, results))

    def _columns(self, data: Dataset, results: Sequence[Dataset]) -> Iterator[Column]:
        sources = [(f"filtered-{number}-", each, each.predictors) for number, each in enumerate(results)]
        for prefix, table, indices in [*sources, ("unfiltered-", data, self.unused)]:
            for index in indices:
                attribute = table.attributes[index]
                yield replace(attribute, name=prefix + attribute.name), table.column(index)
        if data.class_index is not None:
            yield data.class_attribute, data.class_values
