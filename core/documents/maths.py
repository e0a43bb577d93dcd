"""Running text with formulas in it. A string is always just text, so users' names need no escaping here.

("log", Sub("2"), Fraction("9", "14"))
"""

import math
from collections.abc import Iterable
from dataclasses import dataclass
from typing import TypeAlias

from core.compat.numbers import fixed, rounded

DECIMALS = 4
_MOST_TERMS = 12
_TRUSTED_DIGITS = 12  # of a sum: later ones depend on the order of adding
_LEAST_WITH_EXPONENT = 1e16


@dataclass(frozen=True)
class Var:
    """A symbol, set in italics."""

    text: str


@dataclass(frozen=True)
class Sub:
    text: str


@dataclass(frozen=True)
class Sup:
    text: str


@dataclass(frozen=True)
class Strong:
    text: str


@dataclass(frozen=True)
class Fraction:
    top: "Rich"
    bottom: "Rich"


Rich: TypeAlias = str | Var | Sub | Sup | Strong | Fraction | tuple["Rich", ...]
"""A tuple is its parts, one after another."""

LOG2: Rich = ("log", Sub("2"), " ")


def figure(value: float, decimals: int = DECIMALS) -> str:
    """A worked-out number, with all its decimals: `0.9710`. An undefined one is `?`."""
    if not math.isfinite(value):
        return "?" if math.isnan(value) else rounded(value, 0)
    if abs(value) >= _LEAST_WITH_EXPONENT:
        return f"{value:.{decimals}e}".replace("e+", "E")
    text = fixed(value, _trusted(value, decimals))
    return text if text.strip("-0.") else text.removeprefix("-")


def amount(value: float) -> str:
    """A count, a weight or a data value, with no more decimals than it needs: `9`, `2.27`."""
    if not abs(value) < _LEAST_WITH_EXPONENT:
        return figure(value)
    return rounded(round(value, 9) + 0.0, _trusted(value, DECIMALS))  # a rounding error is not -0


def _trusted(value: float, decimals: int) -> int:
    return max(0, min(decimals, _TRUSTED_DIGITS - len(str(int(abs(value))))))


def significant(value: float) -> Rich:
    """For a number that may be tiny, such as a product of probabilities: `0.0069`, or 3.2150 × 10⁻⁷."""
    if value == 0 or not abs(value) < 0.001:
        return figure(value)
    digits, _, exponent = f"{value:.{DECIMALS}e}".partition("e")
    return (f"{digits} × 10", Sup(str(int(exponent))))


def share(part: float, whole: float) -> Fraction:
    return Fraction(amount(part), amount(whole))


def root(radicand: Rich) -> Rich:
    return "√(", radicand, ")"


def joined(sign: str, terms: Iterable[Rich]) -> Rich:
    """The terms with a sign between them. The middle of a long series gives way to dots."""
    shown = list(terms)
    if len(shown) > _MOST_TERMS:
        shown[_MOST_TERMS - 2 : -1] = ["…"]
    return tuple(part for term in shown for part in (sign, term))[1:]


def breadth(rich: Rich) -> int:
    """Roughly how many characters wide it is when typeset."""
    match rich:
        case tuple():
            return sum(map(breadth, rich))
        case Fraction(top, bottom):
            return 1 + max(breadth(top), breadth(bottom))
    return len(rich if isinstance(rich, str) else rich.text)


def plain(rich: Rich) -> str:
    """On one line of plain text."""
    match rich:
        case str():
            return rich
        case tuple():
            return "".join(map(plain, rich))
        case Fraction(top, bottom):
            return plain((bracketed(top), "/", bracketed(bottom)))
        case Sup(text):
            return plain(("^", bracketed(text)))
        case Sub(text) if not text.isdigit():
            return plain(("_", bracketed(text)))
    return rich.text


def bracketed(rich: Rich) -> Rich:
    """In brackets, unless it is a single term."""
    return ("(", rich, ")") if " " in plain(rich) else rich
