"""The two files of Quinlan's C4.5: NAME.names declares the columns, and NAME.data has the rows."""

import math
import re
from collections.abc import Iterator
from itertools import compress
from typing import NamedTuple

from core.compat.numbers import java_double
from core.compat.quoting import escaped
from core.dataset.attribute import Attribute, Kind
from core.dataset.table import Dataset
from core.formats.arff_tokens import LineError, Tokens, unquoted
from core.formats.reading import Reading
from core.formats.text_rows import RowCollector, Text, declared, dense_rows, each_once
from core.support.arrays import Floats
from core.support.errors import DataError, counted, listed, shortened

_QUOTED = r"""'(?:[^'\\]++|\\.)*+'|"(?:[^"\\]++|\\.)*+\""""
_TOKEN = re.compile(rf"\|.*|[^\S\t]*+((?:{_QUOTED})(?=[\s.]*+(?:[,:|]|$)|\t)|[^,:\t|]++|:)")
_NEEDS_QUOTES = re.compile(r"""[\x00-\x1f,:|]|\A[\s'"‘’“”„\ufeff]|[\s.]\Z|\A\??\Z""")
_LINE_END = re.compile(r"\r\n?|\n")
_GOES_ON = re.compile(r""",\s*+(?:\|[^'"]*+)?$""")
_NUMERIC, _SKIPPED = "continuous", ("ignore", "label")


class Names(NamedTuple):
    attributes: list[Attribute]
    is_kept: list[bool]
    """For each column of the data file."""
    class_index: int


def read_names(text: str, source: str) -> Names:
    """Many a .names file is only a description in prose. That is a DataError too."""
    lines = _joined(text)
    number, classes = next(lines, (1, []))
    columns: list[Attribute | None] = []
    try:
        if not classes or ":" in classes:
            raise DataError("A C4.5 names file starts with the class labels, as in: yes, no.")
        for number, tokens in lines:  # noqa: B007 - the number is for the message
            columns.append(_column(tokens))
        if not columns:
            raise DataError("No attribute is declared below the class labels, as in: age: continuous.")
        names = [each.name for each in columns if each]
        class_index = names.index(classes[0]) if len(classes) == 1 and classes[0] in names else len(names)
        if class_index == len(names):
            name = next(each for n in range(len(names) + 1) if (each := "Class" + "_" * n) not in names)
            columns.append(declared(name, "nominal", list(map(unquoted, classes))))
    except DataError as error:
        raise DataError(f"{source}, line {number}: {error}") from None
    return Names([each for each in columns if each], [each is not None for each in columns], class_index)


def _column(tokens: list[str]) -> Attribute | None:
    if tokens[1:2] != [":"]:
        raise DataError("An attribute is declared as in 'age: continuous.' or 'size: small, large.'")
    name = unquoted(tokens[0])
    labels = [each for each in tokens[2:] if each != ":"]
    word = labels[0].lower() if len(labels) == 1 else ""
    if word.startswith(_SKIPPED):
        return None
    if word.startswith(_NUMERIC):
        return Attribute(name)
    if word and unquoted(word) == word and " " in word:  # prose, such as "Donor: R. Fisher"
        raise DataError(f"'{shortened(labels[0])}' is not continuous, ignore, or labels with commas between them.")
    return declared(name, "nominal", list(map(unquoted, labels)))


def _joined(text: str) -> Iterator[tuple[int, list[str]]]:
    """A list of labels goes on below a line that ends with a comma."""
    held: list[str] = []
    number = 0
    for number, line in enumerate(_LINE_END.split(text), 1):
        tokens = _tokens(line)
        held += tokens
        if tokens and not _GOES_ON.search(line):
            yield number, held
            held = []
    if held:
        yield number, held


def _tokens(line: str) -> list[str]:
    """Trimmed, with any quotes still on, and without the full stop that may end a line."""
    tokens = list(filter(None, map(str.strip, _TOKEN.findall(line))))
    if tokens and tokens[-1].endswith("."):
        tokens[-1:] = filter(None, [tokens[-1][:-1].rstrip()])
    return tokens


def read_c45(names: Names, text: str, source: str, relation: str) -> Reading:
    try:
        rows = RowCollector(names.attributes)
        for number, line in enumerate(_LINE_END.split(text), 1):
            if not (tokens := [each for each in _tokens(line) if each != ":"]):
                continue
            if len(tokens) != len(names.is_kept):
                wanted = f"{relation}.names declares {len(names.is_kept)}, with the class"
                raise LineError(number, f"This row has {counted(len(tokens), 'value')}, but {wanted}.")
            rows.add(number, list(compress(tokens, names.is_kept)))
        return Reading(rows.table(relation, _meaning).with_class(names.class_index), has_own_class=True)
    except LineError as error:
        raise DataError(f"{source}, line {error.line}: {error.cause}") from None
    except DataError as error:
        raise DataError(f"{relation}.names: {error}") from None


def _meaning(_: Attribute, token: str) -> Text:
    return None if token == "?" else unquoted(token)


def c45_texts(data: Dataset) -> tuple[str, str]:
    """The names file and the data file. The class goes last."""
    if not data.class_attribute.is_nominal or not data.class_attribute.labels:
        raise DataError(f"C4.5 needs a nominal class, but '{data.class_attribute.name}' has no labels. Choose another.")
    if not data.predictors:
        raise DataError("C4.5 needs an attribute besides the class.")
    if strings := [f"'{each.name}'" for each in data.attributes if each.kind is Kind.STRING]:
        raise DataError(f"C4.5 has no strings, such as {listed(strings)}. Apply StringToNominal or Remove first.")
    data = data.select([*data.predictors, data.index_of(data.class_attribute.name)])
    *others, last = data.attributes
    lines = [
        _labels(last),
        *(f"{_token(each.name)}: {_NUMERIC if each.is_numeric else _labels(each)}" for each in others),
    ]
    return "".join(f"{line}.\n" for line in lines), "".join(f"{','.join(row)}\n" for row in dense_rows(data, _cells))


def c45_losses(data: Dataset) -> list[str]:
    return [] if data.class_attribute.name == "Class" else ["the name of the class"]


def _labels(attribute: Attribute) -> str:
    """A lone label is quoted, or it might be read as a type, or as the name of the class."""
    if len(attribute.labels) == 1:
        return f"'{escaped(attribute.labels[0])}'"
    return ",".join(map(_token, attribute.labels))


def _token(text: str) -> str:
    return f"'{escaped(text)}'" if _NEEDS_QUOTES.search(text) else text


def _cells(attribute: Attribute, values: Floats) -> Tokens:
    def cell(value: float) -> str:
        if math.isnan(value):
            return "?"
        return java_double(value) if attribute.is_numeric else _token(attribute.text(value))

    return each_once(values, cell)
