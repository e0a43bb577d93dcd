"""The types of option. Each knows how to check a value, read it from a command line and print it there."""

import dataclasses
import math
import numbers
import re
from abc import ABC, abstractmethod
from collections.abc import Callable
from enum import Enum
from typing import Any

import numpy as np

from core.compat.numbers import java_double, parse_number
from core.dataset.ranges import is_range_name, tidy_range
from core.scheme.frozen import Frozen
from core.support.errors import OptionError, shortened


class Option(Frozen, ABC):
    flag: str = ""
    default: Any = None
    help: str = ""
    field: str = ""
    """The option's name in Python."""
    label: str = ""
    """Its name in the editor, which is Weka's: unless given, the Python name in camelCase."""
    common: bool = False
    """Whether handouts often change it. Such options come first in the editor."""
    inert: bool = False
    """Whether it is only accepted so that Weka's command lines work, and changes no result."""
    listed: Callable[[Any], bool] | None = None
    """Given the scheme, whether its command line shows the option even at its default. Unless given, it does."""

    __eq__, __hash__ = object.__eq__, object.__hash__  # options key dictionaries, and some hold one

    @property
    def flags(self) -> tuple[str, ...]:
        return (self.flag,)

    @property
    @abstractmethod
    def accepts(self) -> str:
        """The valid values in words, such as `a whole number, 1 or more`."""

    @abstractmethod
    def _valid(self, value: Any) -> Any:
        """The value in its standard form. Raises ValueError if it is not valid."""

    @abstractmethod
    def arguments(self, value: Any) -> list[str]:
        """What stands for the value on a command line."""

    def checked(self, value: Any) -> Any:
        try:
            return self._valid(value)
        except ValueError:
            raise self.refusal(value) from None

    def refusal(self, value: object) -> OptionError:
        flags = f" ({' or '.join(self.flags)})" if self.flag else ""
        return OptionError(f"{self.label}{flags} must be {self.accepts}, not '{shortened(str(value))}'.")


class FlagOption(Option):
    """An option that is set by a flag alone."""

    @abstractmethod
    def value_of(self, flag: str) -> Any: ...


class Switch(FlagOption):
    """Yes or no. The flag turns the default round."""

    accepts = "True or False"

    def _valid(self, value: Any) -> bool:
        if not isinstance(value, bool):
            raise ValueError(value)
        return value

    def value_of(self, flag: str) -> bool:
        return not self.default

    def arguments(self, value: bool) -> list[str]:
        return [] if value == self.default else [self.flag]


class Choice(Option):
    """One member of an enumeration whose values are the texts to show."""

    members: dict[str, Enum]
    """By what stands for them on a command line."""

    @property
    def choices(self) -> list[Enum]:
        enumeration: type[Enum] = type(self.default)
        return list(enumeration)

    def _valid(self, value: Any) -> Any:
        return type(self.default)(value)


class FlagChoice(Choice, FlagOption):
    """Each member but the default has a flag of its own."""

    @property
    def flags(self) -> tuple[str, ...]:
        return tuple(self.members)

    @property
    def accepts(self) -> str:
        return "one of " + ", ".join(f"'{choice.value}'" for choice in self.choices)

    def value_of(self, flag: str) -> Enum:
        return self.members[flag]

    def arguments(self, value: Enum) -> list[str]:
        return [flag for flag, member in self.members.items() if member is value]


class TypedOption(Option):
    """An option whose value is typed after its flag, or into a field of the editor."""

    def _read(self, text: str) -> Any:
        return text

    def text(self, value: Any) -> str:
        return str(value)

    def parse(self, text: str) -> Any:
        try:
            return self._valid(self._read(text))
        except ValueError:
            raise self.refusal(text) from None

    def arguments(self, value: Any) -> list[str]:
        return [self.flag, self.text(value)] if self.text(value) else []


class WordChoice(Choice, TypedOption):
    """The member is named by a word after the flag."""

    @property
    def accepts(self) -> str:
        return "one of " + ", ".join(f"{word} ({member.value})" for word, member in self.members.items())

    def _read(self, text: str) -> Enum | str:
        return {word.casefold(): member for word, member in self.members.items()}.get(text.casefold(), text)

    def text(self, value: Enum) -> str:
        return next(word for word, member in self.members.items() if member is value)


class Integer(TypedOption):
    least: int | None = None
    most: int | None = None

    @property
    def accepts(self) -> str:
        if self.least is None:
            return "a whole number"
        if self.most is None:
            return f"a whole number, {self.least} or more"
        return f"a whole number from {self.least} to {self.most}"

    def _read(self, text: str) -> int:
        if not re.fullmatch(r"[+-]?[0-9]+", text.strip()):
            raise ValueError(text)
        return int(text)

    def _valid(self, value: Any) -> int:
        # Without limits of its own, an option takes what a Java int holds.
        least = -(2**31) if self.least is None else self.least
        most = 2**31 - 1 if self.most is None else self.most
        if isinstance(value, bool) or not isinstance(value, numbers.Integral) or not least <= int(value) <= most:
            raise ValueError(value)
        return int(value)


class Real(TypedOption):
    above: float = -math.inf
    below: float = math.inf
    least: float = -math.inf
    most: float = math.inf
    single_precision: bool = False

    @property
    def accepts(self) -> str:
        limits = ("above", self.above), ("at least", self.least), ("below", self.below), ("at most", self.most)
        return f"a number {' and '.join(f'{word} {limit:g}' for word, limit in limits if math.isfinite(limit))}".strip()

    def _read(self, text: str) -> float:
        return parse_number(text)

    def _valid(self, value: Any) -> float:
        if isinstance(value, bool) or not isinstance(value, numbers.Real):
            raise ValueError(value)
        with np.errstate(over="ignore"):
            number = float(str(np.float32(float(value)))) if self.single_precision else float(value)
        if not (self.above < number < self.below and self.least <= number <= self.most):
            raise ValueError(value)
        return number

    def text(self, value: float) -> str:
        return java_double(value)


class Text(TypedOption):
    @property
    def accepts(self) -> str:
        return "text"

    def _valid(self, value: Any) -> str:
        if not isinstance(value, str):
            raise ValueError(value)
        return value


class Range(Text):
    """Attributes by number or by name."""

    accepts = "a list of attribute numbers such as 1,3-5,last, or of names"

    def _valid(self, value: Any) -> str:
        text = super()._valid(value)
        # Weka's way of asking for no attribute is -p 0.
        return "" if text.strip() == "0" else tidy_range(text, with_names=True)


class Position(Text):
    """One attribute, by number or by name."""

    accepts = "one attribute's number or name, first or last"

    def _valid(self, value: Any) -> str:
        text = tidy_range(super()._valid(value), with_names=True)
        if not (text.isalnum() or is_range_name(text)):
            raise ValueError(value)
        return text


class FileName(Text):
    """A file to read or to write. The editor offers to browse for it."""

    accepts = "a file name"


class Repeated(Option):
    """Any number of typed values. The flag is repeated for each."""

    item: TypedOption
    hint: str = ""
    """What the editor shows in the empty field for one more."""

    @property
    def accepts(self) -> str:
        return self.item.accepts

    def parse(self, text: str) -> Any:
        """One of the values."""
        return dataclasses.replace(self.item, flag=self.flag, label=self.label).parse(text)

    def _valid(self, value: Any) -> tuple[Any, ...]:
        values = value if isinstance(value, tuple | list) else [value]
        return tuple(self.item._valid(each) for each in values if each != "")

    def arguments(self, value: Any) -> list[str]:
        return [argument for each in value for argument in (self.flag, self.item.text(each))]


class Nested(Option):
    """Another scheme, written as one argument."""

    base: type
    bare: bool = False
    """Whether a scheme with no options is written without the space after its name, and so without quotes."""

    @property
    def example(self) -> Any:
        """A scheme of the kind that is wanted."""
        return self.default

    @property
    def accepts(self) -> str:
        return f"a scheme such as {self.example.short_name()}"

    def _valid(self, value: Any) -> Any:
        if not isinstance(value, self.base):
            raise ValueError(value)
        return value

    def arguments(self, value: Any) -> list[str]:
        return [self.flag, value.command.strip() if self.bare else value.command]


class Wrapped(Nested):
    """The scheme inside a meta scheme: its name follows the flag, and its options follow `--` at the very end."""

    def arguments(self, value: Any) -> list[str]:
        inner = value.arguments()
        return [self.flag, value.full_name, *(["--", *inner] if inner else [])]


class NestedList(Nested):
    """One scheme or more. The flag is repeated for each."""

    @property
    def example(self) -> Any:
        return self.default[0]

    def _valid(self, value: Any) -> tuple[Any, ...]:
        if not isinstance(value, tuple | list) or not value or not all(isinstance(each, self.base) for each in value):
            raise ValueError(value)
        return tuple(value)

    def arguments(self, value: Any) -> list[str]:
        return [argument for each in value for argument in (self.flag, each.command)]
