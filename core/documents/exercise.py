"""An exercise: a sheet with a table and a question, and a separate key with parts of the working."""

from dataclasses import dataclass
from itertools import pairwise

import numpy as np

from core.dataset.table import Dataset
from core.documents.blocks import Document, Heading, Paragraph, Suggestion, Table
from core.support.errors import DataError, counted, shortened

_MOST_ROWS, _MOST_ATTRIBUTES, _MOST_ITEMS = 200, 12, 100
_LONGEST_VALUE = 200


@dataclass(frozen=True)
class Exercise:
    title: str
    question: str
    data: Dataset | None
    """None for a sheet without a table."""
    answer: Document

    def sheet(self) -> Document:
        return [Heading(self.title, 1), *self._question(), *([] if self.data is None else [data_table(self.data)])]

    def key(self) -> Document:
        return [Heading(f"{self.title}: key", 1), *self._question(), *self.answer]

    def _question(self) -> Document:
        return [Paragraph(line) for line in self.question.splitlines() if line.strip()]


def parts_of(working: Document) -> list[Document]:
    """The working, cut before each heading. Its offers to run again are left out, since paper has no links."""
    blocks = [block for block in working if not isinstance(block, Suggestion)]
    starts = [place for place, block in enumerate(blocks) if not place or isinstance(block, Heading)]
    return [blocks[start:end] for start, end in pairwise([*starts, len(blocks)])]


def why_not_printed(data: Dataset) -> str:
    """Why a table is too large for a sheet, if it is."""
    most = _MOST_ITEMS if _are_baskets(data) else _MOST_ATTRIBUTES
    if len(data) <= _MOST_ROWS and len(data.attributes) <= most:
        return ""
    size = f"{counted(len(data), 'row')} and {counted(len(data.attributes), 'attribute')}"
    return f"A sheet has room for {_MOST_ROWS} rows and {most} attributes, and this data has {size}."


def data_table(data: Dataset) -> Table:
    if reason := why_not_printed(data):
        raise DataError(reason)
    named_by = data.row_names[0] if data.row_names else None
    shown = {each: data.column(index) for index, each in enumerate(data.attributes) if each != named_by}
    rows = range(len(data))
    columns = [(named_by.name if named_by else "Row", [data.row_name(row) for row in rows])]
    if _are_baskets(data):
        items = ([each.name for each, values in shown.items() if not np.isnan(values[row])] for row in rows)
        columns.append(("Items", [", ".join(basket) for basket in items]))
    else:
        for each, values in shown.items():
            columns.append((each.name, [shortened(each.text(value), _LONGEST_VALUE) for value in values]))
    if (data.weights != 1).any():
        columns.append(("Weight", [f"{weight:g}" for weight in data.weights]))
    return Table([name for name, _ in columns], list(zip(*(cells for _, cells in columns), strict=True)))


def _are_baskets(data: Dataset) -> bool:
    """Whether each attribute is an item, which a row has or lacks."""
    return all(each.is_nominal and len(each.labels) == 1 for each in data.attributes)
