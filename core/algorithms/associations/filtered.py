"""FilteredAssociator: a filter, and then an associator."""

from dataclasses import replace
from typing import Self

from core.algorithms.associations.apriori import Apriori
from core.algorithms.filters.multi_filter import MultiFilter
from core.algorithms.filters.supervised.attribute.discretize import Discretize
from core.algorithms.filters.unsupervised.attribute.replace_missing import ReplaceMissingValues
from core.dataset.table import Dataset
from core.formats.arff_writer import header_text
from core.scheme.capabilities import Capabilities, Problem
from core.scheme.kinds.associator import Associations, Associator
from core.scheme.kinds.filter import Filter, after_filter
from core.scheme.option_types import Integer
from core.scheme.options import declared, nested, wrapped
from core.support import progress
from core.support.errors import counted

_NO_CLASS, _LAST = -1, 0
_FILTER_SHARE = 0.2  # of the progress bar


class _ClassNumber(Integer):
    def parse(self, text: str) -> int:
        return int(super().parse({"first": "1", "last": str(_LAST)}.get(text, text)))


class FilteredAssociator(Associator):
    """Passes the data through a filter, and finds rules in what comes out.

    With Discretize as the filter, Apriori can take numbers, and the data in Preprocess stays as it is.
    """

    full_name = "weka.associations.FilteredAssociator"
    capabilities = Capabilities(attribute_weights=True)

    filter: Filter = nested("-F", Discretize(), base=Filter, common=True, help="The filter that the data goes through.")
    class_index: int = declared(
        _ClassNumber(
            flag="-c", default=_NO_CLASS, least=_NO_CLASS, help="The class that the filter sees. 0: the last. -1: none."
        ),
        _NO_CLASS,
    )
    associator: Associator = wrapped("-W", Apriori(), base=Associator, common=True, help="What finds the rules.")

    @classmethod
    def as_chosen(cls) -> Self:
        return replace(cls(), filter=replace(MultiFilter(), filters=(ReplaceMissingValues(),)))

    def problems(self, data: Dataset) -> list[Problem]:
        if self.class_index > len(data.attributes):
            count = counted(len(data.attributes), "attribute")
            return [Problem(f"classIndex is {self.class_index}, but there are only {count}.")]
        if self.class_index == _NO_CLASS and self.filter.is_supervised:
            name = self.filter.short_name()
            return [Problem(f"The supervised {name} needs a class. Set classIndex (-c): 0 is the last attribute.")]
        return [Problem(each.message) for each in self.filter.problems(self._with_class(data))]

    def _with_class(self, data: Dataset) -> Dataset:
        return data.with_class(None if self.class_index == _NO_CLASS else self.class_index - 1)

    def filtered(self, data: Dataset) -> Dataset:
        data = self._with_class(data)
        return self.filter.apply(data if data.class_index is None else data.labelled())

    def _learn(self, data: Dataset) -> Associations:
        with progress.stage(0, _FILTER_SHARE):
            filtered = self.filtered(data)
        with progress.stage(_FILTER_SHARE, 1), after_filter(self.filter):
            found = self.associator.fit(filtered)
        text = (
            f"FilteredAssociator using {self.associator.command} on data filtered through {self.filter.command}"
            f"\n\nFiltered Header\n{header_text(filtered)}\n\nAssociator Model\n{found.text}"
        )
        return replace(found, text=text, row_count=found.row_count or len(filtered))
