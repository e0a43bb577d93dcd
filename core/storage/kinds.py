"""What types are called in a file, and which of them may stand where.

There is no list of storable types. A field may hold what its annotation declares, or a subclass of that, and a file
only chooses among those by name.
"""

import inspect
import pkgutil
import sys
import types
import typing
from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import fields, is_dataclass
from functools import cache
from importlib import import_module
from typing import Any, NamedTuple

import numpy as np

import core.results
from core.scheme.registry import Registry
from core.storage.faults import Damaged, Unknown
from core.support.errors import OptionError, shortened
from core.support.storable import MARKED, NAMES


class Sparse:
    """Stands for SciPy's `csr_array` in annotations, since SciPy is slow to import and seldom needed."""

    def __class_getitem__(cls, _arguments: object) -> type:
        return cls


_ALWAYS_KNOWN = {"csr_array": Sparse, "np": np}


class Choice(NamedTuple):
    """One side of a union. `list[int]` has the origin `list` and the arguments `(int,)`."""

    origin: type
    arguments: tuple[Any, ...] = ()


@cache
def choices(declared: Any) -> tuple[Choice, ...]:
    origin, arguments = typing.get_origin(declared) or declared, typing.get_args(declared)
    if origin in (typing.Union, types.UnionType):
        return tuple(choice for each in arguments for choice in choices(each))
    if origin is typing.Literal:
        return tuple(Choice(type(each)) for each in arguments)
    if isinstance(origin, typing.TypeVar):
        return choices(origin.__bound__ or object)
    if hasattr(origin, "__value__"):  # an alias made by the `type` statement
        return choices(origin.__value__)
    is_open = origin is Any or not isinstance(origin, type) or getattr(origin, "_is_protocol", False)
    return (Choice(object) if is_open else Choice(origin, arguments),)


def name_of(kind: Callable[..., Any]) -> str:
    """It never includes the module, so a class can move. Another package's classes have that package in front."""
    if given := NAMES.get(kind) or vars(kind).get("stored_as") or vars(kind).get("full_name"):
        return str(given)
    package, name = kind.__module__.partition(".")[0], kind.__name__.lstrip("_")
    return name if package == "core" else f"{package}:{name}"


def is_record(kind: type) -> bool:
    return is_dataclass(kind) or (issubclass(kind, tuple) and hasattr(kind, "_fields"))


@cache
def field_types(kind: type) -> dict[str, Any]:
    """What the constructor of a dataclass or a NamedTuple takes."""
    declared = typing.get_type_hints(kind, localns=_ALWAYS_KNOWN)
    names = [each.name for each in fields(kind) if each.init] if is_dataclass(kind) else vars(kind)["_fields"]
    return {name: declared.get(name, object) for name in names}


@cache
def parameter_types(function: Callable[..., Any]) -> dict[str, Any]:
    """In order. A method's first parameter is of the class that defines it."""
    declared = typing.get_type_hints(function, localns=_ALWAYS_KNOWN)
    if owner := function.__qualname__.rpartition(".")[0]:
        declared["self"] = getattr(sys.modules[function.__module__], owner)
    return {name: declared.get(name, object) for name in inspect.signature(function).parameters}


@cache
def find(name: str, declared: Any) -> Callable[..., Any]:
    """The class or marked function of this name that may stand where `declared` is expected."""
    if not _named(name, declared):
        _import_schemes_and_runs()
    found = _named(name, declared)
    if len(found) > 1:
        raise Damaged(f"two classes are stored as '{name}', so one needs a `stored_as` of its own")
    if not found:
        raise Unknown(f"'{shortened(name, 90)}'")
    return found.pop()


def _named(name: str, declared: Any) -> set[Callable[..., Any]]:
    return {each for choice in choices(declared) for each in _candidates(choice.origin) if name_of(each) == name}


def _candidates(origin: type) -> Iterator[Callable[..., Any]]:
    if origin in (object, typing.get_origin(Callable[..., Any])):
        yield from list(MARKED.values())
    elif origin.__module__.partition(".")[0] not in sys.stdlib_module_names:  # or `tuple` would admit any NamedTuple
        yield from filter(_is_at_top_of_module, filter(is_record, _family(origin)))


def _family(kind: type) -> Iterator[type]:
    yield kind
    children: list[type] = kind.__subclasses__()
    for child in children:
        yield from _family(child)


def _is_at_top_of_module(kind: type) -> bool:
    return getattr(sys.modules.get(kind.__module__), kind.__name__, None) is kind


@cache
def _import_schemes_and_runs() -> None:
    """Always the same modules, whatever the file says."""
    for entry in Registry().entries():
        with suppress(OptionError):  # a broken package must not keep other people's files shut
            entry.load()
    for module in pkgutil.iter_modules(core.results.__path__, "core.results."):
        import_module(module.name)
