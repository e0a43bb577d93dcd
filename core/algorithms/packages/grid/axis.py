"""One axis of the grid: its coordinates, the values that they stand for, and the option that gets those."""

import math
import re
from dataclasses import replace
from functools import lru_cache
from typing import Any, NamedTuple, TypeVar, cast

import numpy as np

from core.extend import Attribute, Dataset, Filter, OptionError, built_in

_Scheme = TypeVar("_Scheme")

_NAMES = "I", "BASE", "FROM", "TO", "STEP"
_TOLERANCE = 1e-6


class Axis(NamedTuple):
    letter: str
    option: str
    least: float
    most: float
    step: float
    base: float
    expression: str

    @property
    def size(self) -> int:
        return round((self.most - self.least) / self.step) + 1

    def coordinate(self, place: int) -> float:
        return self.least + self.step * place

    def place(self, coordinate: float) -> int:
        return round((coordinate - self.least) / self.step)

    def fault(self, most_size: int) -> str | None:
        letter = self.letter
        if not self.least < self.most:
            return f"{letter}Min must be below {letter}Max."
        if not (self.most - self.least) / self.step < most_size:
            return f"The {letter} axis would have over {most_size:,} points. Raise {letter}Step."
        if not abs(self.coordinate(self.size - 1) - self.most) < _TOLERANCE:
            return f"Steps of {self.step:g} from {letter}Min, {self.least:g}, do not end on {letter}Max, {self.most:g}."
        return None

    def extended(self, coordinate: float) -> "Axis":
        """One step longer, if the coordinate is at either end."""
        place = self.place(coordinate)
        least = self.least - self.step * (place == 0)
        return self._replace(least=least, most=self.most + self.step * (place == self.size - 1))

    def around(self, coordinate: float) -> list[float]:
        """As in Weka, the three are counted from the lowest, which can change their last digits."""
        lowest = self.coordinate(self.place(coordinate) - 1)
        return [lowest + self.step * place for place in range(3)]

    def value(self, coordinate: float) -> float:
        try:
            return _worked_out(self.expression, coordinate, self.base, self.least, self.most, self.step)
        except OptionError:
            raise OptionError(
                f"{self.letter}Expression, '{self.expression}', cannot be worked out. It may have numbers, the names "
                f"{', '.join(_NAMES)}, and the operators and functions of AddExpression, as in pow(BASE,I)."
            ) from None

    def set_on(self, scheme: _Scheme, coordinate: float) -> _Scheme:
        return cast(_Scheme, self._with_value(scheme, self.option.strip().split("."), self.value(coordinate)))

    def _with_value(self, scheme: Any, path: list[str], value: float) -> Any:
        """The path has the labels of options, each within the one before."""
        fields = {option.label.casefold(): option.field for option in scheme.options()}
        field = fields.get(path[0].casefold())
        old = getattr(scheme, field) if field else None
        if field and len(path) > 1 and hasattr(old, "options"):
            return replace(scheme, **{field: self._with_value(old, path[1:], value)})
        if not field or len(path) > 1 or not isinstance(old, int | float):
            names = ", ".join(_numeric_options(scheme)) or "none"
            raise OptionError(
                f"{self.letter}Property is '{self.option}', but {scheme.short_name()} has no numeric option "
                f"'{'.'.join(path)}'. Those that it has are: {names}."
            )
        return replace(scheme, **{field: type(old)(value) if math.isfinite(value) else value})


def _numeric_options(scheme: Any) -> list[str]:
    names = []
    for option in scheme.options():
        value = getattr(scheme, option.field)
        if hasattr(value, "options"):
            names += [f"{option.label}.{name}" for name in _numeric_options(value)]
        elif isinstance(value, int | float) and not isinstance(value, bool) and not option.inert:
            names.append(option.label)
    return names


@lru_cache(maxsize=1024)
def _worked_out(expression: str, *numbers: float) -> float:
    """By the filter that has this language, for a table of one row with a column for each name."""
    formula = re.sub(rf"\b({'|'.join(_NAMES)})\b", lambda name: f"a{_NAMES.index(name[0]) + 1}", expression)
    row = Dataset.from_columns("point", map(Attribute, _NAMES), np.array(numbers)[:, np.newaxis])
    return float(built_in("AddExpression", Filter, expression=formula).apply(row).column(-1)[0])
