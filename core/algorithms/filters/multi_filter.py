"""MultiFilter: several filters, one after another."""

from dataclasses import replace
from functools import partial

from core.algorithms.filters.all_filter import AllFilter
from core.dataset.arguments import as_dataset
from core.dataset.table import Data, Dataset, bare_header
from core.scheme.capabilities import Capabilities, Problem
from core.scheme.kinds.filter import Conversion, Filter, FittedFilter, after_filter
from core.scheme.options import integer, nested_list
from core.scheme.seeds import Seeded, with_seed
from core.support import progress
from core.support.storable import storable


class MultiFilter(Filter, Seeded):
    """Applies several filters, one after another.

    Each filter learns from what the one before it gave, so an attribute number counts the attributes as they are at
    that step. Use it to give a FilteredClassifier more than one filter.
    """

    full_name = "weka.filters.MultiFilter"
    capabilities = Capabilities(attribute_weights=True)

    filters: tuple[Filter, ...] = nested_list(
        "-F", (AllFilter(),), base=Filter, common=True, help="The filters, in the order in which they are applied."
    )
    seed: int = integer("-S", 1, help="Replaces the seed of each filter inside that shuffles or samples.")

    def __post_init__(self) -> None:
        super().__post_init__()
        object.__setattr__(self, "filters", tuple(with_seed(each, self.seed) for each in self.filters))

    @property
    def is_supervised(self) -> bool:
        return any(each.is_supervised for each in self.filters)

    def problems(self, data: Dataset) -> list[Problem]:
        """Those of the first filter. What the others will be given is not known until it has run."""
        return self.filters[0].problems(data)

    def fit(self, data: Data) -> FittedFilter:
        return self.fit_and_apply(as_dataset(data))[0]

    def fit_and_apply(self, data: Dataset) -> tuple[FittedFilter, Dataset]:
        header = bare_header(data)
        steps = []
        count = len(self.filters)
        for done, each in enumerate(self.filters):
            with progress.stage(done / count, (done + 1) / count), after_filter(*self.filters[:done]):
                step, data = each.fit_and_apply(data)
            steps.append(step)
        fitted = FittedFilter(header, partial(_in_turn, tuple(steps)), self._relation(data))
        return fitted, replace(data, relation=fitted.relation)

    def _learn(self, data: Dataset) -> Conversion:
        return self.fit(data).conversion


@storable("filters in turn")
def _in_turn(steps: tuple[FittedFilter, ...], data: Dataset) -> Dataset:
    for step in steps:
        data = step.apply(data)
    return data
