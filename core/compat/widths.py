"""How wide Weka makes the columns of a clusterer's text."""

import math


def lg(value: float) -> float:
    """log₁₀ as a quotient, so that 1000 gives just under 3, as it does in Weka."""
    return math.log(value) / math.log(10) if value > 0 else 0


def number_width(value: float) -> int:
    """The width of the number with four decimals."""
    if not math.isfinite(value):
        return 0
    return 7 if abs(value) < 1 else int(lg(abs(value)) + 6)
