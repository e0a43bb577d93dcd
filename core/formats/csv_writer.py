"""Writing a table as standard CSV, for a spreadsheet."""

import csv
import io
from collections.abc import Iterator
from itertools import chain

import numpy as np

from core.dataset.attribute import Attribute, Kind
from core.dataset.table import Dataset
from core.formats.files import FilePath, write_text

_FORMULA_STARTS = ("=", "+", "-", "@", "\t", "\r")
_BATCH_ROWS = 20_000


def save_csv(data: Dataset, path: FilePath) -> None:
    write_text(path, chain(["\N{BYTE ORDER MARK}"], csv_text(data)))  # without the mark, Excel garbles accents


def csv_text(data: Dataset, separator: str = ",") -> Iterator[str]:
    """The heading and the rows, in pieces. A missing value is an empty cell."""
    yield _lines([[_as_text(attribute.name)] for attribute in data.attributes], separator)
    for start in range(0, len(data), _BATCH_ROWS):
        batch = data.take(np.arange(start, min(start + _BATCH_ROWS, len(data))))
        yield _lines([_cells(each, batch.column(index)) for index, each in enumerate(data.attributes)], separator)


def _lines(columns: list[list[str]], separator: str) -> str:
    csv.writer(text := io.StringIO(), delimiter=separator).writerows(zip(*columns, strict=True))
    return text.getvalue()


def _cells(attribute: Attribute, values: np.ndarray) -> list[str]:
    distinct, copies = np.unique(values, return_inverse=True)
    texts = [attribute.text(value) for value in distinct.tolist()]
    cells = np.array(texts if attribute.kind is Kind.NUMERIC else list(map(_as_text, texts)), dtype=object)
    cells[np.isnan(distinct)] = ""
    return list(cells[copies])


def _as_text(text: str) -> str:
    """A leading apostrophe keeps a spreadsheet from running the text as a formula."""
    return f"'{text}" if text.startswith(_FORMULA_STARTS) else text
