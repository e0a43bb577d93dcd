"""The apostrophe that marks a cell as text, as it does when typed in a spreadsheet. Shared by reader and writer."""

import re
import unicodedata

from core.formats.cell_dates import is_date
from core.formats.cell_numbers import is_missing_mark, is_number
from core.formats.decoding import PLAIN_SPACES

MISSING = ("", "?")
TOTALS = re.compile(r"(grand )?(totals?|totale|sum|summe|gesamt)\s*:?", re.IGNORECASE)
"""The caption of a last row that is not data."""
HIDDEN_BREAKS = str.maketrans("\n\r", "\ud800\ud801")
"""Stand-ins for line breaks inside a cell. Decoded text never holds them."""

_SHOWN_BREAKS = {hidden: shown for shown, hidden in HIDDEN_BREAKS.items()}
_FORMULA_STARTS = ("=", "+", "-", "@")


def is_value(text: str) -> bool:
    return is_number(text) or is_date(text)


def is_word(text: str) -> bool:
    """Whether this is text that cannot stand in a column of numbers or dates."""
    return not (is_missing_mark(text) or is_value(text))


def guarded(text: str, even_values: bool = False) -> str:
    """With an apostrophe in front if the text would be run as a formula, trimmed, or taken as missing.

    With `even_values`, also if it would be taken as a number, a date or the caption of totals.
    """
    is_at_risk = _may_be_guarded(text) if even_values or text.startswith("'") else _needs_guard(text)
    return f"'{text}" if is_at_risk else text


def cell_label(cell: str) -> str | None:
    """The text that a cell stands for, or None if it is missing. Undoes `guarded`."""
    if not cell.isascii():
        cell = cell.translate(_SHOWN_BREAKS)
    if cell.startswith("'") and _may_be_guarded(cell):
        return cell[1:]
    text = _tidied(cell)
    return None if text in MISSING else text


def in_quotes(text: str) -> str:
    return '"' + text.replace('"', '""') + '"'


def csv_cell(text: str) -> str:
    """Quoted if it holds anything that could be taken for a separator, or for one of Weka's quotes."""
    return in_quotes(text) if re.search(r"""[,;|\t"\r\n]|\A'|'\Z|\d | \d""", text) else text


def _tidied(cell: str) -> str:
    """What looks the same is the same. The letter é is one character on Windows, and may be two on macOS."""
    return cell.strip() if cell.isascii() else unicodedata.normalize("NFC", cell.translate(PLAIN_SPACES).strip())


def _needs_guard(text: str) -> bool:
    return text.startswith(_FORMULA_STARTS) or text in MISSING or text != _tidied(text)


def _may_be_guarded(text: str) -> bool:
    """Whether `guarded` could put an apostrophe before this. That of 'Tis or '90s is part of the word."""
    bare = text.lstrip("'")
    return _needs_guard(bare) or not is_word(bare) or TOTALS.fullmatch(bare) is not None
