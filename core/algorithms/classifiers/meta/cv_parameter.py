"""One line of CVParameters, such as `C 0.1 0.5 5`: an option, and the values of it that are to be tried."""

import math
from collections.abc import Mapping
from typing import Any, NamedTuple

from core.compat.numbers import java_double, parse_number
from core.scheme.command_text import plain_dashes
from core.scheme.option_types import Text
from core.support.errors import OptionError, shortened

MOST_TRIALS = 10_000
_SIZES = ("A", "I")


class Parameter(NamedTuple):
    flag: str
    """With its dash."""
    lower: float
    upper: float | str
    """`A` stands for the number of attributes, and `I` for that of the training rows in a fold."""
    steps: float
    is_rounded: bool

    @staticmethod
    def read(text: str) -> "Parameter":
        """Raises ValueError if the text is not of the right form."""
        flag, lower, upper, steps, *rest = plain_dashes(text).split()
        if rest not in ([], ["R"]):
            raise ValueError(text)
        last = upper if upper in _SIZES else _finite(upper)
        return Parameter(f"-{flag.removeprefix('-')}", _finite(lower), last, _finite(steps), bool(rest))

    def __str__(self) -> str:
        upper = self.upper if isinstance(self.upper, str) else java_double(self.upper)
        words = self.flag[1:], java_double(self.lower), upper, java_double(self.steps)
        return " ".join(words) + " R" * self.is_rounded

    def values(self, sizes: Mapping[str, int]) -> list[float]:
        """A running sum, as in Weka. So its rounding shows in the values, and can carry the last one past the end."""
        upper = sizes[self.upper] if isinstance(self.upper, str) else self.upper
        if upper < self.lower:
            raise OptionError(
                f"'{self}' in CVParameters runs from {self.lower:g} down to {upper:g}. Put the lower first."
            )
        values = [self.lower]
        step = (upper - self.lower) / (self.steps - 1) if self.steps > 1 else 0
        while values[-1] < values[-1] + step <= upper:
            values.append(values[-1] + step)
        return [float(round(each)) for each in values] if self.is_rounded else values


def _finite(text: str) -> float:
    if not math.isfinite(number := parse_number(text)):
        raise ValueError(text)
    return number


def value_text(value: float) -> str:
    """As it would be typed: a whole number has no decimals."""
    return str(int(value)) if value.is_integer() and abs(value) < 2**31 else java_double(value)


class ParameterText(Text):
    accepts = "a flag, its lowest and its highest value, and the number of steps, such as C 0.1 0.5 5"

    def _valid(self, value: Any) -> str:
        parameter = Parameter.read(super()._valid(value))
        if not 1 <= parameter.steps <= MOST_TRIALS:
            raise OptionError(
                f"'{shortened(value)}' in CVParameters ends with the number of values to try, from 1 to "
                f"{MOST_TRIALS:,}, and not with the size of a step."
            )
        return str(parameter)
