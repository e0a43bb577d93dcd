"""The working of FilteredAssociator is that of the associator inside, on the filtered data."""

from core.algorithms.associations.filtered import FilteredAssociator
from core.dataset.table import Dataset
from core.documents.blocks import Document, Paragraph
from core.explain.hooks import associations_working
from core.scheme.kinds.associator import Associations


@associations_working.register
def _working(
    scheme: FilteredAssociator, data: Dataset, found: Associations, cycle: int = -1, most: int | None = None
) -> Document:
    remark = Paragraph(f"This is about the data after the filter {scheme.filter.short_name()}.", aside=True)
    return [remark, *associations_working(scheme.associator, scheme.filtered(data), found, cycle, most)]
