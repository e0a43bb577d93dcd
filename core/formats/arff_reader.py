"""Reading ARFF text."""

import re

from core.formats.arff_header import read_header
from core.formats.arff_rows import read_rows
from core.formats.arff_tokens import LineError
from core.formats.reading import Reading
from core.support.errors import DataError, shortened

_EMPTY_FIELD_OUTSIDE_QUOTES = re.compile(r"""^(?:[^\n%'",]++|,(?!,)|'[^'\n]*+'|"[^"\n]*+")*+,,++[ \t]*+[^\n%]""", re.M)


def read_arff(text: str, source: str) -> Reading:
    """Read a table whose class is its last attribute. `source` names the file in error messages."""
    if "\r" in text:
        text = text.replace("\r\n", "\n").replace("\r", "\n")
    if not text.endswith("\n"):
        text += "\n"
    try:
        header = read_header(text)
        data = read_rows(text, header)
    except LineError as error:
        line = text.split("\n", error.line)[error.line - 1].strip()
        shown = f"\n    {shortened(line, 120)}" if line.replace("\t", "").isprintable() and line else ""
        raise DataError(f"{source}, line {error.line}: {error.cause}{shown}") from None
    return Reading(data.with_class(-1), _notes(text, header.data_offset, source))


def _notes(text: str, start: int, source: str) -> tuple[str, ...]:
    match = text.find(",,", start) >= 0 and _EMPTY_FIELD_OUTSIDE_QUOTES.search(text, start)
    if not match:
        return ()
    line = text.count("\n", 0, match.start()) + 1
    return (f"{source}, line {line}: two commas in a row were read as one. Write ? for a missing value.",)
