"""Machine code, by way of Numba, for the few loops that cannot be vectorised.

Mark a function `@compiled`. Numba is imported at the first call, so merely importing a learner stays quick.

- The arithmetic is IEEE's, in the order written, and dividing by zero gives infinity or NaN. Indexes are not checked.
- Each mix of argument types is compiled afresh, so pass arrays of one layout, and floats where floats are meant.
- A long loop must return to Python now and then, to report progress and to hear Ctrl+C.
"""

import hashlib
import inspect
import os
import re
import sys
from collections.abc import Callable
from contextlib import suppress
from functools import cache, cached_property, partial, update_wrapper
from pathlib import Path
from types import ModuleType
from typing import Any, TypeVar, cast

from core.support import libraries, progress

_Function = TypeVar("_Function", bound=Callable[..., Any])

_SECONDS_TO_LOAD = 0.6
_seconds_in_python = 0.0


def compiled(function: _Function) -> _Function:
    return cast(_Function, update_wrapper(_CompiledOnDemand(function), function))


def is_worth_compiling(seconds: float) -> bool:
    """Whether to call a compiled loop, and not its `__wrapped__` Python, which would take about so long.

    Python does such work until it has spent as long on it as Numba takes to load. The two give the same digits.
    """
    global _seconds_in_python
    _seconds_in_python += seconds
    return _seconds_in_python > _SECONDS_TO_LOAD


class _CompiledOnDemand:
    def __init__(self, function: Callable[..., Any]) -> None:
        self._function = function
        self._is_first_call = True

    def __call__(self, *arguments: Any, **named: Any) -> Any:
        if not self._is_first_call:
            return self.dispatcher(*arguments, **named)
        self._is_first_call = False
        with progress.stage(0, 0, "Making machine code, which is slow only the first time"):
            # Numba can follow a call only to a function of its own.
            for module in _modules_behind(self._function.__module__):
                waiting = {name: each for name, each in vars(module).items() if isinstance(each, _CompiledOnDemand)}
                vars(module).update({name: each.dispatcher for name, each in waiting.items()})
            return self.dispatcher(*arguments, **named)

    @cached_property
    def dispatcher(self) -> Any:
        # Numba renews its cache only when the function's own file changes, though the machine code also holds the
        # functions and constants that the file imports. So the name that it is cached under depends on those too.
        self._function.__qualname__ += f"_{_fingerprint(self._function.__module__)}"
        # Without the GIL, the threads that feed helper processes and watch for the parent's end keep running.
        compile_ = partial(cast(Any, libraries.numba).njit, self._function, nogil=True, error_model="numpy")
        folder = _cache_folder()
        cast(Any, libraries.numba).config.CACHE_DIR = str(folder or "")
        return compile_(cache=folder is not None)


@cache
def _cache_folder() -> Path | None:
    """The first that can be written to. Numba's own search never ends on Windows, if it meets one that cannot."""
    chosen = [Path(name) for name in [os.environ.get("NUMBA_CACHE_DIR")] if name]
    users = libraries.platformdirs.user_cache_path("pukeko", appauthor=False)
    for folder in [*chosen, Path(__file__).parents[1] / "__pycache__", users]:
        with suppress(OSError):
            (folder := folder / "machine-code").mkdir(parents=True, exist_ok=True)
            (probe := folder / f"probe-{os.getpid()}").touch()
            probe.unlink()
            return folder
    return None


@cache
def _modules_behind(name: str) -> frozenset[ModuleType]:
    """The module, and those of its own package that it imports, directly or not."""
    module = sys.modules[name]
    imported = re.findall(r"^from (\w\S*) import", _source(module), re.MULTILINE)
    imported += [each.__name__ for each in vars(module).values() if inspect.ismodule(each)]
    ours = (each for each in imported if each.partition(".")[0] == name.partition(".")[0])
    return frozenset([module]).union(
        *(_modules_behind(each) for each in ours if not hasattr(sys.modules[each], "__path__"))
    )


@cache
def _fingerprint(name: str) -> str:
    return hashlib.sha256("".join(sorted(map(_source, _modules_behind(name)))).encode()).hexdigest()[:16]


@cache
def _source(module: ModuleType) -> str:
    return Path(inspect.getfile(module)).with_suffix(".py").read_text(encoding="utf-8")
