"""The dictionary file, which StringToWordVector saves and FixedDictionaryStringToWordVector reads."""

import re
from pathlib import Path
from typing import NamedTuple

import numpy as np

from core.compat.numbers import java_double
from core.formats.decoding import decoded
from core.formats.files import read_bytes
from core.support.arrays import Floats
from core.support.errors import DataError
from core.support.writing import write_text

_JAVA_OBJECT = b"\xac\xed"
_FIGURE = re.compile(r"@@@(numDocs=)?([0-9]+(?:\.[0-9]+)?(?:E-?[0-9]{1,2})?)@@@")
_COUNTED_TERM = re.compile(r"(.*), *([0-9]+) *")


class Dictionary(NamedTuple):
    """A plain list of words has only the terms."""

    terms: list[str]
    texts_with_term: Floats | None = None
    text_count: float | None = None
    average_length: float | None = None


def save_dictionary(
    path: str, terms: list[str], texts_with_term: Floats, text_count: int, average_length: float | None
) -> None:
    lines = [f"@@@numDocs={text_count}@@@\n"]
    if average_length is not None:
        lines.append(f"@@@{java_double(average_length)}@@@\n")
    lines += [f"{term},{count:.0f}\n" for term, count in zip(terms, texts_with_term.tolist(), strict=True)]
    write_text(path, lines)


def read_dictionary(path: Path) -> Dictionary:
    content = read_bytes(path)
    if content.startswith(_JAVA_OBJECT):
        raise DataError(f"{path} is in Weka's binary form, which only Java reads. Save the dictionary again as text.")
    lines = [line for line in re.split(r"[\r\n]+", decoded(content)) if line.strip()]
    text_count = None
    average_length = None
    while lines and (figure := _FIGURE.fullmatch(lines[0])):
        if figure[1]:
            text_count = float(figure[2])
        else:
            average_length = float(figure[2])
        del lines[0]
    if not lines:
        raise DataError(f"The dictionary {path} lists no word. Write one on each line.")
    matches = [match for line in lines if (match := _COUNTED_TERM.fullmatch(line))]
    if len(matches) < len(lines) and (text_count is None or not matches):
        return Dictionary(list(dict.fromkeys(line.strip() for line in lines)), None, text_count, average_length)
    counts = dict(map(_term_and_count, lines))
    return Dictionary(list(counts), np.array(list(counts.values())), text_count, average_length)


def _term_and_count(line: str) -> tuple[str, float]:
    """A word that was added by hand to a saved dictionary may have no count."""
    match = _COUNTED_TERM.fullmatch(line)
    return (match[1], float(match[2])) if match else (line.strip(), 0.0)
