"""Reading ARFF text."""

import re
from collections.abc import Iterator
from contextlib import suppress

from core.formats.arff_header import Header, read_header
from core.formats.arff_rows import read_rows
from core.formats.arff_tokens import LineError
from core.formats.decoding import PLAIN_SPACES
from core.formats.reading import Reading
from core.support.errors import DataError, shortened

_EMPTY_FIELD_OUTSIDE_QUOTES = re.compile(r"""^(?:[^\n%'",]++|,(?!,)|'[^'\n]*+'|"[^"\n]*+")*+,,++[ \t]*+[^\n%]""", re.M)
_OUTSIDE_QUOTES = r"""^(?:[^\n%'"]++|'[^'\n]*+'|"[^"\n]*+")++"""
_PERCENT_IN_A_WORD = re.compile(rf"{_OUTSIDE_QUOTES}(?<![\s'\"}}])%")
_PERCENT_AFTER_A_DIGIT = re.compile(rf"{_OUTSIDE_QUOTES}(?<=\d)%", re.M)
_COMMENT = (
    "% starts a comment, which hides the rest of this line. Leave it out, or put a name or label in quotes: '50%'."
)
_ODD_SPACE = f"[{''.join(map(chr, PLAIN_SPACES))}]"
_ODD_SPACE_AT_AN_EDGE = re.compile(
    rf"""('(?:[^'\\\n]++|\\.)*+'|"(?:[^"\\\n]++|\\.)*+")"""
    rf"""|(?<![^\s,{{}}'"]){_ODD_SPACE}++|{_ODD_SPACE}++(?![^\s,{{}}'"%])"""
)


def read_arff(text: str, source: str) -> Reading:
    """Read a table whose class is its last attribute. `source` names the file in error messages."""
    if "\r" in text:
        text = text.replace("\r\n", "\n").replace("\r", "\n")
    if not text.endswith("\n"):
        text += "\n"
    *hopeful, plainest = _spellings(text)
    for spelling in hopeful:
        with suppress(DataError):
            return _read(spelling, source)
    return _read(plainest, source)


def _spellings(text: str) -> list[str]:
    """A no-break space beside a value is a space. Inside one it may be meant, as in a file that Weka has saved."""
    if text.isascii() or not re.search(_ODD_SPACE, text):
        return [text]
    trimmed = _ODD_SPACE_AT_AN_EDGE.sub(lambda match: match[1] or match[0].translate(PLAIN_SPACES), text)
    return list(dict.fromkeys([trimmed, text.translate(PLAIN_SPACES)]))


def _read(text: str, source: str) -> Reading:
    try:
        header = read_header(text)
        data = read_rows(text, header)
    except LineError as error:
        line = text.split("\n", error.line)[error.line - 1].strip()
        shown = f"\n    {shortened(line, 120)}" if line.replace("\t", "").isprintable() and line else ""
        cause = f"{_COMMENT} {error.cause}" if _PERCENT_IN_A_WORD.match(line) else error.cause
        raise DataError(f"{source}, line {error.line}: {cause}{shown}") from None
    notes = (f"{source}, line {line}: {note}" for line, note in _notes(text, header))
    return Reading(data.with_class(-1), tuple(notes))


def _notes(text: str, header: Header) -> Iterator[tuple[int, str]]:
    """Each with its line."""
    yield from header.notes
    start = header.data_offset
    for sign, pattern, note in (
        (",,", _EMPTY_FIELD_OUTSIDE_QUOTES, "two commas in a row were read as one. Write ? for a missing value."),
        ("%", _PERCENT_AFTER_A_DIGIT, "% starts a comment, so the rest of the line was left out."),
    ):
        if text.find(sign, start) >= 0 and (match := pattern.search(text, start)):
            yield text.count("\n", 0, match.start()) + 1, note
