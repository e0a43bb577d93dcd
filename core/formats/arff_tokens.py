"""Cutting ARFF text into tokens."""

import re
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from core.support.arrays import Ints

Tokens = NDArray[np.object_]

_TOKEN = re.compile(
    r"""(?:%[^\n]*+)?+(
        \n | [{}]
      | '(?:[^'\\\n]++|\\.)*+' | "(?:[^"\\\n]++|\\.)*+"
      | [‘’][^‘\n]{0,999}?[’'](?![^\x00-\x20,{}%]) | [“”„][^“”„\n]*+[”“"]   # typographic quotes, pasted from slides
      | [^\x00-\x20,{}%'"]++
      | ['"]                                                                # a quote that is never closed
    )""",
    re.VERBOSE,
)
_PLAIN_CHARACTERS = bytes(range(32, 127)).translate(None, b"%'\"{}") + b"\t\n"
_ESCAPE = re.compile(r"\\([0-3][0-7]{2}|[0-7]{1,2}|.)")
_CONTROLS = {"n": "\n", "r": "\r", "t": "\t", "a": "\a", "b": "\b", "f": "\f", "v": "\v"}
_QUOTE_PAIRS = {"'": "'", '"': '"', "‘": "’'", "’": "’'", "“": '”“"', "”": '”“"', "„": '”“"'}

UNCLOSED_QUOTES = frozenset("'\"")
UNCLOSED_QUOTE = (
    'A quote is opened but never closed. Put a value that holds an apostrophe in double quotes, as in "Hawke\'s Bay".'
)


class LineError(Exception):
    """Something is wrong on a line, counted from 1. The reader adds the file's name and the line's text."""

    def __init__(self, line: int, cause: str) -> None:
        super().__init__(line, cause)
        self.line, self.cause = line, cause


class Lines(NamedTuple):
    """The tokens of many lines, end to end. Lines with no token are left out."""

    tokens: Tokens
    starts: Ints
    ends: Ints
    numbers: Ints
    """Each line's number in the file."""


def split_line(line: str) -> list[str]:
    """The tokens of one line, quotes still on."""
    return _TOKEN.findall(line + "\n")[:-1]


def is_plain(text: str) -> bool:
    """Whether the text is printable ASCII with no quote, brace or comment."""
    return not text.encode().translate(None, _PLAIN_CHARACTERS)


def split_lines(text: str, first_number: int) -> Lines:
    """The tokens of whole lines; `text` ends with a line break."""
    if not is_plain(text):
        found, line_end = _TOKEN.findall(text), "\n"
    else:  # str.split does the same five times as fast
        found, line_end = text.replace(",", " ").replace("\n", " % ").split(), "%"
    tokens = np.fromiter(found, dtype=object, count=len(found))
    ends = np.flatnonzero(tokens == line_end)
    starts = np.concatenate([[0], ends[:-1] + 1])
    filled = np.flatnonzero(ends > starts)
    return Lines(tokens, starts[filled], ends[filled], filled + first_number)


def unquoted(token: str) -> str:
    """The text that a token stands for."""
    if len(token) < 2 or token[-1] not in _QUOTE_PAIRS.get(token[0], ""):
        return token
    return _ESCAPE.sub(_unescaped, token[1:-1]) if "\\" in token else token[1:-1]


def _unescaped(match: re.Match[str]) -> str:
    code = match[1]
    return chr(int(code, 8)) if code[0] in "01234567" else _CONTROLS.get(code, code)
