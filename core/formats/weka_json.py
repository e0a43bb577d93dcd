"""Weka's JSON: a header that declares the attributes, and rows whose values are strings of ARFF text."""

import json
import re
from collections.abc import Iterable, Iterator
from functools import partial
from itertools import starmap
from typing import TypeVar

import numpy as np

from core.compat.numbers import java_double
from core.dataset.attribute import Attribute, Kind
from core.dataset.table import Dataset
from core.formats.arff_tokens import LineError, Tokens, unquoted
from core.formats.arff_writer import cell_texts
from core.formats.reading import Reading
from core.formats.text_rows import RowCollector, Text, WrittenRow, declared, written_rows
from core.support import progress
from core.support.arrays import Floats
from core.support.errors import DataError, shortened

_T = TypeVar("_T")
_MARK = "@@-@@"  # stands for a backslash before one of these letters
_BACKSLASH, _MARKED = re.compile(r"\\(?=[nrtbf])"), re.compile(rf"{_MARK}(?=[nrtbf])")
_HALF_CHARACTER = re.compile(r"[\ud800-\udfff]")
_QUESTION_MARK = "'?'"
_WANTED = {dict: "in braces { }", list: "a list in brackets [ ]", str: "a text or a number", bool: "true or false"}
_REPORT_EVERY = 10_000


def read_json(text: str, source: str) -> Reading:
    """As in Weka, the class is the last attribute, whichever is marked."""
    try:
        return _reading(json.loads(text, parse_int=str, parse_float=str, parse_constant=str, strict=False), source)
    except json.JSONDecodeError as error:
        raise DataError(f"{source}, line {error.lineno}: The JSON is damaged here. {error.msg}.") from None
    except RecursionError:
        raise DataError(f"{source} is nested too deeply. Weka's JSON has five levels.") from None
    except LineError as error:
        raise DataError(f"{source}, row {error.line} of the data: {error.cause}") from None
    except DataError as error:
        raise DataError(f"{source}: {error}") from None


def _reading(whole: object, source: str) -> Reading:
    if not isinstance(whole, dict) or "header" not in whole:
        raise DataError('This is JSON, but not Weka\'s, which has a "header" and "data". Save the table as CSV.')
    header = _part(whole, "header", dict)
    declarations = _part(header, "attributes", list)
    rows = RowCollector(list(starmap(_attribute, enumerate(declarations, 1))))
    listed_rows = _part(whole, "data", list)
    for number, row in enumerate(listed_rows, 1):
        try:
            _add_row(rows, number, row)
        except DataError as error:
            raise LineError(number, str(error)) from None
        if number % _REPORT_EVERY == 0:
            progress.report(number / len(listed_rows))
    data = rows.table(_restored(_part(header, "relation", str, "")), _meaning).with_class(-1)
    marked = [each["name"] for each in declarations[:-1] if each.get("class") is True]
    advice = "as its class, but the last attribute is taken, as in Weka. Choose the class yourself."
    return Reading(data, tuple(f"{source} marks '{shortened(name)}' {advice}" for name in marked[:1]))


def _part(holder: object, key: str, kind: type[_T], default: _T | None = None) -> _T:
    found = holder.get(key, default) if isinstance(holder, dict) else None
    if not isinstance(found, kind):
        raise DataError(f'"{key}" is missing, or is not {_WANTED[kind]}.')
    return found


def _attribute(number: int, declaration: object) -> Attribute:
    try:
        name = _restored(_part(declaration, "name", str))
        type_name = _part(declaration, "type", str)
        labels = _part(declaration, "labels", list, [])
        pattern = _restored(_part(declaration, "dateformat", str, ""))
        weight = _part(declaration, "weight", str, "1")
    except DataError as error:
        raise DataError(f"Attribute {number}: {error}") from None
    if not all(isinstance(each, str) for each in labels):
        raise DataError(f"The labels of '{shortened(name)}' must be texts in quotes.")
    labels = ["?" if each == _QUESTION_MARK else _restored(each) for each in labels]
    return declared(name, type_name, labels, pattern, weight)


def _add_row(rows: RowCollector, number: int, row: object) -> None:
    values = _part(row, "values", list)
    weight = _part(row, "weight", str, "1")
    if not set(map(type, values)) <= {str, type(None)}:
        raise DataError('Each value must be a text in quotes, a number, or "?" if it is missing.')
    if _part(row, "sparse", bool, False):
        pairs = [str(each).partition(":") for each in values]
        rows.add_sparse(number, [pair[0] for pair in pairs], 0, [pair[2] for pair in pairs], weight)
    else:
        rows.add(number, values, weight)


def _meaning(attribute: Attribute, text: str) -> Text:
    if text == "?":
        return None
    text = _restored(text)
    plain = unquoted(text)
    is_literal = attribute.is_nominal and plain != text and text in attribute.labels and plain not in attribute.labels
    return text if is_literal else plain


def _restored(text: str) -> str:
    if not text.isascii() and _HALF_CHARACTER.search(text):
        raise DataError(f"The text {shortened(text)!a} has a \\u escape that is no character.")
    return _MARKED.sub(r"\\", text) if _MARK in text else text


def json_text(data: Dataset, decimals: int) -> Iterator[str]:
    declarations = (_declaration(each, index == data.class_index) for index, each in enumerate(data.attributes))
    header = _object(1, relation=_string(data.relation), attributes=_block(2, "[]", declarations))
    rows = map(_row, written_rows(data, partial(_value_texts, decimals)))
    yield _object(0, header=header, data=_block(1, "[]", rows)) + "\n"


def _block(depth: int, brackets: str, items: Iterable[str]) -> str:
    indent = "\n" + "\t" * depth
    content = f",{indent}\t".join(items)
    return brackets[0] + (f"{indent}\t{content}" if content else "") + indent + brackets[1]


def _object(depth: int, /, **parts: str) -> str:
    return _block(depth, "{}", (f'"{key}" : {value}' for key, value in parts.items()))


def _declaration(attribute: Attribute, is_class: bool) -> str:
    parts = {"name": _string(attribute.name), "type": _string(attribute.kind.value), "class": json.dumps(is_class)}
    parts["weight"] = java_double(attribute.weight)
    if attribute.is_nominal:
        labels = (_string(_QUESTION_MARK if each == "?" else each) for each in attribute.labels)
        parts["labels"] = _block(4, "[]", labels)
    elif attribute.kind is Kind.DATE:
        parts["dateformat"] = _string(attribute.date_format)
    return _object(3, **parts)


def _row(row: WrittenRow) -> str:
    texts = row.texts
    if row.owners is not None:
        texts = [f'"{owner}:{text[1:]}' for owner, text in zip(row.owners, texts, strict=True)]
    sparse = "false" if row.owners is None else "true"
    return _object(2, sparse=sparse, weight=java_double(row.weight), values=_block(3, "[]", texts))


def _value_texts(decimals: int, attribute: Attribute, values: Floats) -> Tokens:
    tokens = cell_texts(attribute, values, decimals).tolist()
    strings = {token: _string(token) for token in set(tokens)}
    return np.array(list(map(strings.__getitem__, tokens)), dtype=object)


def _string(text: str) -> str:
    return json.encoder.encode_basestring(_BACKSLASH.sub(_MARK, text))
