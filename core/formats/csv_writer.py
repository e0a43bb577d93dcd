"""Writing a table as standard CSV, for a spreadsheet."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import chain

import numpy as np

from core.dataset.attribute import Attribute, Kind, label_codes
from core.dataset.table import Dataset
from core.formats.arff_tokens import Tokens
from core.formats.arff_writer import WEKA_DECIMALS
from core.formats.cell_dates import plain_pattern
from core.formats.cell_text import csv_cell, guarded, is_word
from core.support import progress
from core.support.arrays import Floats
from core.support.errors import listed
from core.support.writing import FilePath, write_text

_BATCH_CELLS = 1_000_000


def save_csv(data: Dataset, path: FilePath, decimals: int = WEKA_DECIMALS, separator: str = ",") -> None:
    """Dates are written year first, which cannot be misread."""
    attributes = tuple(
        replace(each, date_format=plain_pattern(data.column(index))) if each.kind is Kind.DATE else each
        for index, each in enumerate(data.attributes)
    )
    pieces = csv_text(replace(data, attributes=attributes), separator, decimals, for_file=True)
    write_text(path, chain(["\N{BYTE ORDER MARK}"], pieces))  # without the mark, Excel garbles accents


def csv_text(
    data: Dataset, separator: str = ",", decimals: int = WEKA_DECIMALS, for_file: bool = False
) -> Iterator[str]:
    """The heading and the rows, in pieces. A missing value is an empty cell.

    Text `for_file` is also guarded against being read back as other values.
    """
    names = (guarded(each.name, for_file and not is_word(each.name)) for each in data.attributes)
    yield separator.join(map(csv_cell, names)) + "\r\n"
    labels = [_label_cells(each, data.column(index), for_file) for index, each in enumerate(data.attributes)]
    step = max(1, _BATCH_CELLS // len(data.attributes))
    for start in range(0, len(data), step):
        batch = data.take(np.arange(start, min(start + step, len(data))))
        columns = [_cells(each, batch.column(i), labels[i], decimals) for i, each in enumerate(data.attributes)]
        lines = map(separator.join, zip(*columns, strict=True))
        blank = separator * (len(columns) - 1)  # such a row would be skipped
        yield "".join(f"?{line}\r\n" if line == blank else f"{line}\r\n" for line in lines)
        progress.report((start + len(batch)) / len(data))


def csv_losses(data: Dataset) -> str:
    """What a CSV file cannot hold of this data, in a sentence; or nothing."""
    retyped = [
        f"'{each.name}'"
        for index, each in enumerate(data.attributes)
        if each.kind is Kind.STRING or (each.is_nominal and _are_bare_numbers(_used_labels(each, data.column(index))))
    ]
    lost = ["the weights of the rows"] if (data.weights != 1).any() else []
    if retyped:
        lost.append(f"the type of {listed(retyped)}")
    return f"CSV does not record {' or '.join(lost)}. To keep everything, save as ARFF." if lost else ""


def _used_labels(attribute: Attribute, values: Floats) -> dict[int, str]:
    return {code: attribute.labels[code] for code in np.unique(values[~np.isnan(values)]).astype(int).tolist()}


def _are_bare_numbers(labels: dict[int, str]) -> bool:
    """Labels such as 0 and 1 come back as numbers that read the same; 007 and 1.50 would not."""
    return all(
        label.isascii() and label.isdecimal() and len(label) < 16 and label == str(int(label))
        for label in labels.values()
    )


def _label_cells(attribute: Attribute, values: Floats, for_file: bool) -> Tokens | None:
    """The cell for each code, and last the one for a missing value."""
    if attribute.is_numeric:
        return None
    used = _used_labels(attribute, values)
    even_values = for_file and not _are_bare_numbers(used) and not any(map(is_word, used.values()))
    cells = np.full(len(attribute.labels) + 1, "", dtype=object)
    texts = (guarded(label, even_values or (for_file and is_word(label))) for label in used.values())
    cells[list(used)] = list(map(csv_cell, texts))
    return cells


def _cells(attribute: Attribute, values: Floats, labels: Tokens | None, decimals: int) -> list[str]:
    if labels is not None:
        return list(labels[label_codes(values)])
    distinct, copies = np.unique(values, return_inverse=True)
    texts = [attribute.text(value, decimals) for value in distinct.tolist()]
    if attribute.kind is not Kind.NUMERIC:
        texts = [csv_cell(guarded(each)) for each in texts]
    cells = np.array(texts, dtype=object)
    cells[np.isnan(distinct)] = ""
    return list(cells[copies])
