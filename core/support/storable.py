"""The mark that lets a model file name a function. Without it, a file could choose any function in the program."""

from collections.abc import Callable
from functools import partial
from inspect import isroutine
from typing import Any, TypeVar

_Marked = TypeVar("_Marked", bound=Callable[..., Any])

MARKED: dict[str, Callable[..., Any]] = {}
NAMES: dict[Callable[..., Any], str] = {}


def storable(name: str) -> Callable[[_Marked], _Marked]:
    """For a function, a method or a callable dataclass that a model holds, perhaps in a `partial`.

    Files call it by `name`, which must therefore never change. A file may give it any arguments of the declared
    types, so it must only compute.
    """

    def mark(target: _Marked) -> _Marked:
        if (other := MARKED.setdefault(name, target)) is not target:
            raise ValueError(f"{other.__qualname__} and {target.__qualname__} are both stored as '{name}'")
        NAMES[target] = name
        return target

    return mark


def is_marked(call: Callable[..., Any]) -> bool:
    """Whether it is a marked function or method, a `partial` of one, or an object of a marked class."""
    function = call.func if isinstance(call, partial) else call
    return type(function) in NAMES or (isroutine(function) and getattr(function, "__func__", function) in NAMES)
