"""LibSVM's format: on each line the class as a number, and then index:value for each value that is not 0."""

import re
from collections.abc import Iterator
from itertools import pairwise

import numpy as np

from core.compat.numbers import java_double
from core.dataset.attribute import Attribute, Kind
from core.dataset.table import Dataset, sparse_columns
from core.formats.arff_writer import row_batches, sparse_texts
from core.formats.decoding import PLAIN_SPACES
from core.formats.grid import MOST_COLUMNS
from core.formats.reading import Reading
from core.formats.text_rows import each_once
from core.support import progress
from core.support.arrays import Floats, Ints
from core.support.errors import DataError, listed, shortened

_NUMBER = r"[+-]?+(?:(?:[0-9]++\.?+[0-9]*+|\.[0-9]++)(?:[eE][+-]?+[0-9]++)?+|Infinity|NaN)"
_PAIR = rf"[0-9]++:{_NUMBER}"
_ROW = re.compile(rf"{_NUMBER}(?:\s++{_PAIR})*+")
_NO_TIME_OF_DAY = re.compile(r"\s(?![0-2]?\d:[0-5]\d(?!\S))\d++:")
_LINE_END = re.compile(r"\r\n?|\n")
_HEAD, _BATCH_LINES = 2**16, 5_000
_FORM = "A line is the class as a number, and then pairs of an index and a number, as in: 1 3:0.5 7:2"


def looks_like_libsvm(text: str) -> bool:
    """Going by the first lines. `1 10:30` could as well be a table with times."""
    lines = [line for _, line in _lines(text[:_HEAD].rpartition(" ")[0] if len(text) > _HEAD else text)[:20]]
    return all(map(_ROW.fullmatch, lines)) and any(map(_NO_TIME_OF_DAY.search, lines))


def read_libsvm(text: str, source: str, relation: str, like: Dataset | None = None) -> Reading:
    """A test set gets all the columns of the training data, `like`, even if its own last ones are all 0."""
    lines = _lines(text if text.isascii() else text.translate(PLAIN_SPACES))
    if not lines:
        raise DataError(f"{source} is empty.")
    parts = []
    for start in range(0, len(lines), _BATCH_LINES):
        parts.append(_numbers(lines[start : start + _BATCH_LINES], source))
        progress.report(start / len(lines))
    classes, counts, indexes, values = (np.concatenate(part) for part in zip(*parts, strict=True))
    rows = np.arange(len(lines)).repeat(counts)
    if (indexes > MOST_COLUMNS).any():
        number = lines[rows[(indexes > MOST_COLUMNS).argmax()]][0]
        raise DataError(f"{source}, line {number}: An index is too large. Pukeko reads up to {MOST_COLUMNS:,}.")
    indexes = indexes.astype(np.intp)
    cells = np.sort(rows * (MOST_COLUMNS + 1) + indexes)
    for cell in cells[1:][np.diff(cells) == 0][:1].tolist():
        row, index = divmod(cell, MOST_COLUMNS + 1)
        raise DataError(f"{source}, line {lines[row][0]}: The index {index} is given twice.")
    trained = [int(each.name[4:]) for each in like.attributes if _is_numbered(each)] if like is not None else []
    first = min([int(indexes.min(initial=1)), *trained])
    last = max([int(indexes.max(initial=0)), *trained])
    attributes = (*(Attribute(f"att_{index}") for index in range(first, last + 1)), Attribute("class"))
    owners = np.append(indexes - first, np.full(len(lines), len(attributes) - 1))
    rows = np.append(rows, np.arange(len(lines)))
    values = np.append(values, classes)
    stored = values != 0
    columns = sparse_columns(owners[stored], rows[stored], values[stored], (len(attributes), len(lines)))
    data = Dataset(relation, attributes, columns, np.ones(len(lines)), np.ones(len(lines), dtype=bool))
    return Reading(data.with_class(-1), has_own_class=True)


def _is_numbered(attribute: Attribute) -> bool:
    return re.fullmatch(r"att_[0-9]{1,5}", attribute.name) is not None


def _lines(text: str) -> list[tuple[int, str]]:
    """Each with its number. Blank lines and comments after # are left out."""
    lines = enumerate(_LINE_END.split(text), 1)
    return [(number, kept) for number, line in lines if (kept := line.partition("#")[0].strip())]


def _numbers(lines: list[tuple[int, str]], source: str) -> tuple[Floats, Ints, Floats, Floats]:
    """Each line's class and how many pairs it has; then the indexes and the values of all pairs."""
    for number, line in lines:
        if not _ROW.fullmatch(line):
            words = enumerate(line.split())
            stray = next((word for place, word in words if not re.fullmatch(_PAIR if place else _NUMBER, word)), line)
            raise DataError(f"{source}, line {number}: {shortened(stray)!r} does not belong here. {_FORM}")
    counts = np.array([line.count(":") for _, line in lines])
    numbers = np.array(" ".join(line for _, line in lines).replace(":", " ").split(), dtype=np.float64)
    starts = np.arange(len(lines)) + 2 * (counts.cumsum() - counts)
    pairs = np.delete(numbers, starts)
    return numbers[starts], counts, pairs[::2], pairs[1::2]


def libsvm_text(data: Dataset) -> Iterator[str]:
    """A label becomes its position, from 0. An index is the attribute's number, so the class may leave a gap."""
    if strings := [f"'{each.name}'" for each in data.attributes if each.kind is Kind.STRING]:
        raise DataError(f"LibSVM has no strings, such as {listed(strings)}. Apply StringToWordVector or Remove first.")
    if gaps := [f"'{each.name}'" for each, lacks in zip(data.attributes, data.has_missing, strict=True) if lacks]:
        raise DataError(f"LibSVM has no missing values, as in {listed(gaps)}. Apply ReplaceMissingValues first.")
    prefixes = np.array([f" {index + 1}:" for index in data.predictors], dtype=object)
    for batch in row_batches(data):
        owners, texts, edges = sparse_texts(batch.select(data.predictors), lambda _, each: each_once(each, java_double))
        pairs = (prefixes[owners] + texts).tolist()
        rows = zip(each_once(batch.class_values, java_double).tolist(), pairwise(edges), strict=True)
        yield "".join(f"{label}{''.join(pairs[start:end])}\n" for label, (start, end) in rows)


def libsvm_losses(data: Dataset) -> list[str]:
    has_labels = any(each.is_nominal for each in data.attributes)
    return ["the names of the attributes", *(["labels, which become numbers from 0"] if has_labels else [])]
