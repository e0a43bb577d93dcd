"""The mark that lets a model file name a function. Without it, a file could choose any function in the program."""

from collections.abc import Callable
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
