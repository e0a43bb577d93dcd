"""Regular expressions as Java writes them. One that would search for ever is given up."""

import re
from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial
from typing import TYPE_CHECKING

from core.support import libraries
from core.support.errors import OptionError, shortened

if TYPE_CHECKING:
    from regex import Match, Pattern

_PATIENCE = 0.2  # seconds for one text
_QUOTED = re.compile(r"\\Q(.*?)(?:\\E|\Z)|\\.", re.DOTALL)
_REFERENCE = re.compile(r"\\(.)|\$\{(\w+)\}|\$(\d)|[\\$]", re.DOTALL)


def compiled(pattern: str) -> "Pattern[str]":
    """Raises OptionError if it is not valid."""
    unquoted = _QUOTED.sub(lambda match: match[0] if match[1] is None else re.escape(match[1]), pattern)
    try:
        return libraries.regex.compile(unquoted, libraries.regex.ASCII)
    except libraries.regex.error as error:
        hint = " For any text, write .* and not *" if pattern.startswith("*") else ""
        raise OptionError(f"'{shortened(pattern)}' is not a regular expression: {error}.{hint}") from None


def matches(pattern: str, text: str) -> bool:
    """Whether the whole text matches."""
    with _patience(pattern, text):
        return compiled(pattern).fullmatch(text, timeout=_PATIENCE) is not None


def replaced(pattern: str, replacement: str, text: str, every: bool = False) -> str:
    """In the replacement, $0 is the match and $1 a group, and a backslash takes the next character as it is."""
    with _patience(pattern, text):
        return compiled(pattern).sub(partial(_expanded, replacement), text, 0 if every else 1, timeout=_PATIENCE)


def literal_replacement(text: str) -> str:
    return re.sub(r"[\\$]", r"\\\g<0>", text)


def _expanded(replacement: str, match: "Match[str]") -> str:
    def part(reference: re.Match[str]) -> str:
        escaped, name, number = reference.groups()
        try:
            return escaped or match[int(number) if number else name or "?"] or ""
        except IndexError:
            advice = "Write \\$ for a dollar sign, and \\\\ for a backslash."
            raise OptionError(f"In '{replacement}', {reference[0]} names no group of the pattern. {advice}") from None

    return _REFERENCE.sub(part, replacement)


@contextmanager
def _patience(pattern: str, text: str) -> Iterator[None]:
    try:
        yield
    except TimeoutError:
        raise OptionError(
            f"The pattern '{shortened(pattern)}' takes too long on '{shortened(text)}'. "
            "A repeat inside a repeat, as in (a+)+, can do that."
        ) from None
