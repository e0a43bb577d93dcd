"""The working of FilteredAssociator is that of the associator inside, on the filtered data."""

from collections.abc import Sequence

from core.algorithms.associations.filtered import FilteredAssociator
from core.dataset.table import Dataset
from core.documents.blocks import Document, Paragraph
from core.explain.hooks import associations_working
from core.explain.item_sets import LargeSet, item_set_working, large_sets
from core.scheme.kinds.associator import Associations


@associations_working.register
def _working(
    scheme: FilteredAssociator, data: Dataset, found: Associations, cycle: int = -1, most: int | None = None
) -> Document:
    remark = Paragraph(f"This is about the data after the filter {scheme.filter.short_name()}.", aside=True)
    return [remark, *associations_working(scheme.associator, scheme.filtered(data), found, cycle, most)]


@large_sets.register
def _large_sets(scheme: FilteredAssociator, data: Dataset, found: Associations) -> list[LargeSet]:
    return large_sets(scheme.associator, scheme.filtered(data), found)


@item_set_working.register
def _set_working(scheme: FilteredAssociator, data: Dataset, found: Associations, names: Sequence[str]) -> Document:
    return item_set_working(scheme.associator, scheme.filtered(data), found, names)
