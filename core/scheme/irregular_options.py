"""Options that do not have one flag each: two that share one, as in `-N 1..50`, and one that is written twice."""

from typing import Any, TypeVar, Unpack

from core.scheme.option_types import Integer, Real, TypedOption
from core.scheme.options import Details, declared

_Number = TypeVar("_Number", int, float)


class Restated(Integer):
    """Its flag may be given again, and then the last value counts."""


class End(TypedOption):
    """One end of a span. The ends are edited apart. The upper is declared second, and is read and printed with both."""

    number: Integer | Real
    lower: str = ""
    """For the upper end, the field of the lower."""

    @property
    def accepts(self) -> str:
        return self.number.accepts

    def _read(self, text: str) -> Any:
        return self.number._read(text)

    def _valid(self, value: Any) -> Any:
        return self.number._valid(value)

    def text(self, value: Any) -> str:
        return self.number.text(value)

    def arguments(self, value: Any) -> list[str]:
        return []


def span_ends(text: str) -> tuple[str, str]:
    """A single number stands for both."""
    lower, dots, upper = text.partition("..")
    return lower, upper if dots else lower


def end(flag: str, default: _Number, number: Integer | Real, lower: str = "", **details: Unpack[Details]) -> _Number:
    return declared(End(flag=flag, default=default, number=number, lower=lower, **details), default)
