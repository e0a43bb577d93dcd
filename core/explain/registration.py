"""How a scheme's working is attached to it, and found when it is asked for."""

from collections.abc import Callable
from functools import cache, singledispatch, update_wrapper
from importlib import import_module
from importlib.util import find_spec
from sys import modules
from typing import Any, Concatenate, Generic, ParamSpec, TypeVar

_Arguments = ParamSpec("_Arguments")
_Answer = TypeVar("_Answer")


class Hook(Generic[_Arguments, _Answer]):
    """A `singledispatch` function that first imports the working of its subject, which an ordinary run never loads.

    For a class in `name.py`, that is `name_working.py` beside it, or `working.py` in the same folder.
    """

    def __init__(self, default: Callable[Concatenate[Any, _Arguments], _Answer]) -> None:
        update_wrapper(self, default)
        self._name = default.__name__
        self._dispatch = singledispatch(default)
        self.register = self._dispatch.register

    def __call__(self, subject: object, /, *arguments: _Arguments.args, **named: _Arguments.kwargs) -> _Answer:
        for kind in type(subject).__mro__:
            _import_working_of(kind.__module__)
        return self._dispatch(subject, *arguments, **named)

    def __reduce__(self) -> str:
        return self._name  # it goes to a worker by name, as a function does


@cache
def _import_working_of(module: str) -> None:
    if folder := getattr(modules.get(module), "__package__", None):
        for name in filter(find_spec, (f"{module}_working", f"{folder}.working")):
            import_module(name)
