"""Numbers as Weka prints them, and as it reads them."""

import math
import re
from decimal import ROUND_HALF_UP, Context, Decimal

_WIDE = Context(prec=800, rounding=ROUND_HALF_UP)  # room for every digit of any double
_DECIMAL = re.compile(r"[+-]?(?:NaN|Infinity|(?:\d+\.?\d*|\.\d+)(?:[eE][+-]?\d+)?[dDfF]?)", re.ASCII)
_HEXADECIMAL = re.compile(r"[+-]?0[xX](?:[\da-fA-F]+\.?[\da-fA-F]*|\.[\da-fA-F]+)[pP][+-]?\d{1,3}[dDfF]?", re.ASCII)


def rounded(value: float, decimals: int) -> str:
    """At most so many decimals, without trailing zeros or an exponent: `0.63`, `50`, `-0`."""
    value = float(value)
    if not math.isfinite(value):
        return java_double(value)
    text = repr(value)
    digits = len(text.partition(".")[2])
    if "e" not in text and digits > decimals + 1:  # no tie, so Python rounds it alike
        text = f"{value:.{decimals}f}"
    elif "e" in text or digits > decimals:
        shortest = Decimal(text)
        step = Decimal(1).scaleb(-decimals)
        # It is the exact binary value that gets rounded, so 1.005 gives 1. A lone 5, as in 5e-7, is the exception.
        exact = _WIDE.quantize(shortest, step) != shortest and abs(shortest) != step / 2
        text = format(_WIDE.quantize(Decimal(value) if exact else shortest, step), "f")
    return text.rstrip("0").rstrip(".") if "." in text else text


def aligned(value: float, width: int, decimals: int) -> str:
    """`rounded`, padded to `width` columns so that the points of a column line up."""
    text = rounded(value, decimals)
    whole, point, fraction = text.partition(".")
    room = width - decimals - 1 if decimals else width
    if decimals >= width or len(whole) > room:
        return text
    return (whole.rjust(room) + point + fraction).ljust(width)


def fixed(value: float, decimals: int) -> str:
    """Exactly so many decimals, rounding the number as it reads: 0.0625 gives `0.063`."""
    return format(_WIDE.quantize(Decimal(repr(float(value))), Decimal(1).scaleb(-decimals)), "f")


def java_double(value: float) -> str:
    """The shortest text that reads back as the same number, in Java's style: `3.0`, `1.0E-4`, `1.25E7`."""
    value = float(value)
    if math.isnan(value):
        return "NaN"
    if math.isinf(value):
        return "Infinity" if value > 0 else "-Infinity"
    if value == 0 or 1e-3 <= abs(value) < 1e7:
        return repr(value)
    shortest = Decimal(repr(value)).normalize()
    first, *rest = shortest.as_tuple().digits
    return f"{'-' if value < 0 else ''}{first}.{''.join(map(str, rest)) or '0'}E{shortest.adjusted()}"


def parse_number(text: str) -> float:
    """Read a number in Java's syntax, which has `1d` and `Infinity` but not Python's `inf` and `1_000`."""
    text = text.strip()
    if _DECIMAL.fullmatch(text):
        return float(text.rstrip("dDfF"))
    if _HEXADECIMAL.fullmatch(text):
        return float.fromhex(text.rstrip("dDfF"))
    raise ValueError(f"not a number: {text!r}")
