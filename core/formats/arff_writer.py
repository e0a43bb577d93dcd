"""Writing ARFF text, in Weka's layout."""

import math
from collections.abc import Callable, Iterator
from functools import lru_cache, partial
from itertools import pairwise

import numpy as np

from core.compat.numbers import java_double
from core.compat.quoting import quoted
from core.dataset.attribute import Attribute, Kind
from core.dataset.sparse import stored_cells
from core.dataset.table import Dataset
from core.formats.arff_tokens import Tokens
from core.support import progress
from core.support.arrays import Floats, Ints, run_starts

WEKA_DECIMALS = 6
EVERY_DECIMAL = 330
"""Enough decimals for any number to read back unchanged. Numbers still get no more than they need."""

CellWriter = Callable[[Attribute, Floats], Tokens]
"""Gives the text of each of an attribute's values."""

_BATCH_CELLS = 4_000_000


def arff_text(data: Dataset, decimals: int = EVERY_DECIMAL) -> Iterator[str]:
    """The whole file, in pieces."""
    yield header_text(data)
    yield from row_texts(data, decimals)


def header_text(data: Dataset) -> str:
    declarations = "".join(f"{_declaration(attribute)}\n" for attribute in data.attributes)
    return f"@relation {quoted(data.relation)}\n\n{declarations}\n@data\n"


def _declaration(attribute: Attribute) -> str:
    type_text = attribute.kind.value
    if attribute.is_nominal:
        type_text = "{" + ",".join(map(quoted, attribute.labels)) + "}"
    elif attribute.kind is Kind.DATE:
        type_text += " " + quoted(attribute.date_format)
    weight = "" if attribute.weight == 1 else f" {{{java_double(attribute.weight)}}}"
    return f"@attribute {quoted(attribute.name)} {type_text}{weight}"


def row_lines(data: Dataset) -> list[str]:
    """Each row as Weka prints it."""
    return "".join(row_texts(data, WEKA_DECIMALS)).split("\n")[:-1]


def row_batches(data: Dataset, is_reported: bool = True) -> Iterator[Dataset]:
    """The table in parts whose text fits in memory."""
    cells = len(data.attributes) * len(data) if not data.sparse_rows.all() else data.size // 8
    step = max(1, _BATCH_CELLS * len(data) // max(1, cells))
    for start in range(0, len(data), step):
        batch = data.take(np.arange(start, min(start + step, len(data))))
        yield batch
        if is_reported:
            progress.report((start + len(batch)) / len(data))


def row_texts(data: Dataset, decimals: int) -> Iterator[str]:
    """The rows, a batch of whole lines at a time."""
    for batch in row_batches(data):
        lines = np.empty(len(batch), dtype=object)
        for write, chosen in ((_dense_lines, ~batch.sparse_rows), (_sparse_lines, batch.sparse_rows)):
            if chosen.any():
                lines[chosen] = write(batch if chosen.all() else batch.take(np.flatnonzero(chosen)), decimals)
        weighted = batch.weights != 1
        lines[weighted] += ",{" + cell_texts(Attribute("weight"), batch.weights[weighted], decimals) + "}"
        yield "\n".join(lines.tolist()) + "\n"


_quoted_cached = lru_cache(maxsize=256)(quoted)


def row_text(data: Dataset, row: int) -> str:
    """One row as Weka writes it, less its weight. For a single row this is far quicker than `row_texts`."""
    values = data.cells(np.arange(len(data.attributes)), np.full(len(data.attributes), row))
    is_sparse = bool(data.sparse_rows[row])
    cells = []
    for index, (attribute, value) in enumerate(zip(data.attributes, values.tolist(), strict=True)):
        if not is_sparse or value != 0 or attribute.kind is Kind.STRING:
            text = attribute.text(value, WEKA_DECIMALS)
            is_bare = attribute.kind is Kind.NUMERIC or math.isnan(value)
            cells.append((f"{index} " if is_sparse else "") + (text if is_bare else _quoted_cached(text)))
    return "{" + ",".join(cells) + "}" if is_sparse else ",".join(cells)


def cell_texts(attribute: Attribute, values: Floats, decimals: int = WEKA_DECIMALS) -> Tokens:
    """Each value as an ARFF token. Every different value is formatted once."""
    if attribute.is_nominal and len(attribute.labels) <= len(values):  # codes need no sorting to be told apart
        labels = np.array([*map(quoted, attribute.labels), "?"], dtype=object)
        return labels[np.fmin(values, len(attribute.labels)).astype(np.intp)]
    patterns, inverse = np.unique(np.ascontiguousarray(values).view(np.int64), return_inverse=True)  # -0 is not 0
    distinct = patterns.view(np.float64)
    texts = [attribute.text(value, decimals) for value in distinct.tolist()]
    tokens = np.array(texts if attribute.kind is Kind.NUMERIC else list(map(quoted, texts)), dtype=object)
    tokens[np.isnan(distinct)] = "?"
    return tokens[inverse]


def _dense_lines(data: Dataset, decimals: int) -> list[str]:
    columns = [cell_texts(each, data.column(index), decimals).tolist() for index, each in enumerate(data.attributes)]
    return list(map(",".join, zip(*columns, strict=True)))


def _sparse_lines(data: Dataset, decimals: int) -> list[str]:
    owners, texts, edges = sparse_texts(data, partial(cell_texts, decimals=decimals))
    numbers = np.array([f"{index} " for index in range(len(data.attributes))], dtype=object)
    written = (numbers[owners] + texts).tolist()
    return ["{" + ",".join(written[start:end]) + "}" for start, end in pairwise(edges)]


def sparse_texts(data: Dataset, write: CellWriter) -> tuple[Ints, Tokens, list[int]]:
    """The attribute and the text of each cell that is not 0, row by row, and where the rows start and end."""
    # Which string is number 0 depends on the order of reading, so strings are never left out.
    strings = [index for index, each in enumerate(data.attributes) if each.kind is Kind.STRING]
    others = np.setdiff1d(np.arange(len(data.attributes)), strings)
    places, rows, values = stored_cells(data, others.tolist())
    owners = np.concatenate([others[places], np.repeat(strings, len(data))]).astype(np.intp)
    rows = np.concatenate([rows, np.tile(np.arange(len(data)), len(strings))])
    values = np.concatenate([values, data.block(strings).ravel()])
    texts = np.empty(len(values), dtype=object)
    is_number = np.array([each.kind is Kind.NUMERIC for each in data.attributes], dtype=bool)[owners]
    texts[is_number] = write(Attribute("number"), values[is_number])
    coded = np.flatnonzero(~is_number)
    for cells in np.split(coded, run_starts(owners[coded]))[1:]:
        texts[cells] = write(data.attributes[owners[cells[0]]], values[cells])
    order = np.lexsort((owners, rows))
    return owners[order], texts[order], rows[order].searchsorted(np.arange(len(data) + 1)).tolist()
