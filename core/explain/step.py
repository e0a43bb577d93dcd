"""The working of a filter."""

from core.dataset.table import Dataset
from core.documents.blocks import Document, Paragraph
from core.explain.hooks import step_working
from core.scheme.kinds.filter import Filter
from core.support.errors import OptionError


def whole_step_working(scheme: Filter, data: Dataset) -> Document:
    """For every attribute that the filter works on."""
    if (working := step_working(scheme, data)) is None:
        raise OptionError(
            f"{scheme.short_name()} has no working to show. Of the built-in filters, only Discretize has."
        )
    scheme.check(data)
    document = [block for index in working.attributes for block in working.write(index)]
    return document or [Paragraph(f"The filter converts no attribute of this data, so it makes no {working.noun}.")]
