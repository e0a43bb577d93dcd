"""Declaring options. Each function here makes a dataclass field that carries everything known about one option.

    min_bucket_size: int = integer("-B", 6, least=1, help="The fewest rows that an interval may cover.")

Parsing, printing, `-h` and the editor all follow from that line.
"""

import dataclasses
from collections.abc import Callable, Mapping
from enum import Enum
from functools import cache
from typing import Any, NotRequired, TypedDict, TypeVar, Unpack, cast

from core.scheme import option_types as types
from core.scheme.frozen import Frozen
from core.scheme.option_types import Option
from core.support.errors import OptionError

_Member = TypeVar("_Member", bound=Enum)
_Inner = TypeVar("_Inner")


class Details(TypedDict):
    """See the fields of `Option`."""

    help: str
    label: NotRequired[str]
    common: NotRequired[bool]
    inert: NotRequired[bool]
    listed: NotRequired[Callable[[Any], bool]]


def if_changed(_scheme: object) -> bool:
    """For `listed`: leave the option off the command line while it has its default."""
    return False


def switch(flag: str, default: bool = False, **details: Unpack[Details]) -> bool:
    return declared(types.Switch(flag=flag, default=default, **details), default)


def integer(
    flag: str, default: int, *, least: int | None = None, most: int | None = None, **details: Unpack[Details]
) -> int:
    return declared(types.Integer(flag=flag, default=default, least=least, most=most, **details), default)


class RealDetails(Details, total=False):
    above: float
    below: float
    least: float
    most: float
    single_precision: bool


def real(flag: str, default: float, **details: Unpack[RealDetails]) -> float:
    return declared(types.Real(flag=flag, default=default, **details), default)


def text(flag: str, default: str = "", **details: Unpack[Details]) -> str:
    return declared(types.Text(flag=flag, default=default, **details), default)


def attribute_range(flag: str, default: str = "", **details: Unpack[Details]) -> str:
    return declared(types.Range(flag=flag, default=default, **details), default)


def attribute_position(flag: str, default: str, **details: Unpack[Details]) -> str:
    return declared(types.Position(flag=flag, default=default, **details), default)


def file_name(flag: str, default: str = "", **details: Unpack[Details]) -> str:
    return declared(types.FileName(flag=flag, default=default, **details), default)


def repeated(flag: str, item: types.Text, hint: str = "", **details: Unpack[Details]) -> tuple[str, ...]:
    return declared(types.Repeated(flag=flag, default=(), item=item, hint=hint, **details), ())


def flag_choice(flags: dict[str, _Member], default: _Member, **details: Unpack[Details]) -> _Member:
    return declared(types.FlagChoice(flag=next(iter(flags)), members=dict(flags), default=default, **details), default)


def word_choice(flag: str, words: dict[str, _Member], default: _Member, **details: Unpack[Details]) -> _Member:
    return declared(types.WordChoice(flag=flag, members=dict(words), default=default, **details), default)


def nested(flag: str, default: _Inner, *, base: type, bare: bool = False, **details: Unpack[Details]) -> _Inner:
    return declared(types.Nested(flag=flag, default=default, base=base, bare=bare, **details), default)


def wrapped(flag: str, default: _Inner, *, base: type, **details: Unpack[Details]) -> _Inner:
    return declared(types.Wrapped(flag=flag, default=default, base=base, **details), default)


def nested_list(
    flag: str, default: tuple[_Inner, ...], *, base: type, **details: Unpack[Details]
) -> tuple[_Inner, ...]:
    return declared(types.NestedList(flag=flag, default=default, base=base, **details), default)


def declared(option: Option, default: _Inner) -> _Inner:
    return dataclasses.field(default=default, metadata={"option": option})


class Configurable(Frozen):
    """An immutable value whose fields are options. One that is not valid cannot be made."""

    def __post_init__(self) -> None:
        for option in self.options():
            object.__setattr__(self, option.field, option.checked(self.value_of(option)))
        if conflict := self.conflict():
            raise OptionError(conflict)

    def conflict(self) -> str | None:
        """Why these options make no sense together, if they do not."""
        return None

    @classmethod
    def implied(cls, chosen: Mapping[str, Any]) -> dict[str, Any]:
        """The values that other options take, unless they are given too, when these are chosen. All are by field."""
        return {}

    @classmethod
    def options(cls) -> tuple[Option, ...]:
        """In the order of the command line: a class's own as declared, then those it inherits, oldest first."""
        return _declared_options(cast(type, cls))

    def value_of(self, option: Option) -> Any:
        return getattr(self, option.field)

    def arguments(self, only_changed: bool = False) -> list[str]:
        return [
            argument
            for option in sorted(self.options(), key=lambda each: isinstance(each, types.Wrapped))
            if self.value_of(option) != option.default
            or (not only_changed and (option.listed is None or option.listed(self)))
            for argument in option.arguments(self.value_of(option))
        ]


@cache  # a forest makes a scheme for each tree
def _declared_options(cls: type) -> tuple[Option, ...]:
    found = {field.name: field.metadata["option"] for field in dataclasses.fields(cls)}
    names = dict.fromkeys([*(name for name in vars(cls) if name in found), *found])
    return tuple(
        dataclasses.replace(found[name], field=name, label=found[name].label or _camel_case(name)) for name in names
    )


def _camel_case(name: str) -> str:
    first, *rest = name.split("_")
    return first + "".join(word.capitalize() for word in rest)
