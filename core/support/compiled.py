"""Machine code, by way of Numba, for the few loops that cannot be vectorised.

Mark a function `@compiled`. Numba is imported at the first call, so merely importing a learner stays quick.
The machine code is made at install, so a command in `core/cli/compile.py` must reach each new loop.

- The arithmetic is IEEE's, in the order written, and dividing by zero gives infinity or NaN. Indexes are not checked.
- Numba cannot follow recursion or `:=`, and is slow to compile arithmetic on whole arrays. Write loops.
- Each mix of argument types is compiled afresh, so pass arrays of one layout, and floats where floats are meant.
- A long loop must report progress and hear Ctrl+C: by returning to Python now and then, or through `with_progress`.
"""

import hashlib
import inspect
import math
import sys
import threading
from collections.abc import Callable, Iterator
from concurrent.futures import Future, wait
from contextlib import contextmanager, suppress
from contextvars import ContextVar
from functools import cache, cached_property, update_wrapper
from importlib import import_module
from types import CodeType
from typing import Any, TypeVar, cast

import numpy as np

from core.support import libraries, machine_code, processes, progress

_Function = TypeVar("_Function", bound=Callable[..., Any])
_Answer = TypeVar("_Answer")

_SECONDS_TO_LOAD = 0.5
_seconds_in_python = 0.0
_repeats = ContextVar("repeats", default=1)

forced: bool | None = None
"""If set, the answer of `is_worth_compiling`, so that the two ways can be compared."""


def compiled(function: _Function) -> _Function:
    return cast(_Function, update_wrapper(_CompiledOnDemand(function), function))


def is_worth_compiling(function: Callable[..., Any], seconds: float, seconds_to_compile: float = 2) -> bool:
    """Whether to call a compiled function, and not a slower way to the same digits that would take about so long.

    The slower ways go on until they have taken, or are sure to take, as long as the machine code takes to load or make.
    """
    loop = cast(_CompiledOnDemand, function)
    if forced is not None or loop.is_loaded:
        return forced is not False
    note_slow_work(seconds)
    at_stake = max(_seconds_in_python, seconds * _repeats.get())
    if at_stake <= _SECONDS_TO_LOAD and "numba" not in sys.modules:
        return False
    return loop.is_on_disk or at_stake > seconds_to_compile


@contextmanager
def repeated(times: int) -> Iterator[None]:
    """Say that the work inside is done about so many times, as for each fold."""
    token = _repeats.set(_repeats.get() * max(1, times))
    try:
        yield
    finally:
        _repeats.reset(token)


def note_slow_work(seconds: float) -> None:
    global _seconds_in_python
    _seconds_in_python += seconds


def with_progress(function: Callable[..., _Answer], *arguments: object, is_long: bool) -> _Answer:
    """Call a function whose last argument is an array, in which it keeps the fraction that it has done.

    A long call runs on another thread, so that this one can report that fraction, and hear Ctrl+C.
    """
    done = np.zeros(1)
    if not is_long:
        return function(*arguments, done)
    answer: Future[_Answer] = Future()

    def call() -> None:
        try:
            answer.set_result(function(*arguments, done))
        except Exception as error:
            answer.set_exception(error)

    threading.Thread(target=call, daemon=True).start()
    while not wait([answer], timeout=0.1).done:
        progress.report(float(done[0]))
    return answer.result()


class _CompiledOnDemand:
    def __init__(self, function: Callable[..., Any]) -> None:
        self._function = function
        self._is_known = False
        self.is_loaded = False

    def __call__(self, *arguments: Any, **named: Any) -> Any:
        if not self.is_loaded:
            return self._first_call(*arguments, **named)
        try:
            return self.dispatcher(*arguments, **named)
        except OSError:  # the code is made and has not run, but could not be kept
            return self.dispatcher(*arguments, **named)

    def _first_call(self, *arguments: Any, **named: Any) -> Any:
        self.is_loaded = True
        label = "" if self.is_on_disk else "Making machine code, which is slow only the first time"
        with progress.stage(0, 0, label):
            self._make_callees_known()
            return self(*arguments, **named)

    @cached_property
    def is_on_disk(self) -> bool:
        return machine_code.folder_with(self._name) is not None

    @cached_property
    def _name(self) -> str:
        return f"{self._function.__name__}_{self._fingerprint}"

    @cached_property
    def _uses(self) -> list[object]:
        """The functions and constants that it names."""
        names = [name for code in _nested(self._function.__code__) for name in code.co_names]
        spaces = [self._function.__globals__]
        modules = (each for each in map(spaces[0].get, names) if inspect.ismodule(each))
        spaces += [vars(each) for each in modules if each not in (np, math)]
        return [space[name] for space in spaces for name in dict.fromkeys(names) if name in space]

    @cached_property
    def _fingerprint(self) -> str:
        """Of all that goes into its machine code. Numba by itself notices only changes to the function's own file."""
        parts: list[object] = [self._function.__defaults__]
        for code in _nested(self._function.__code__):
            parts += [code.co_code, code.co_names, [each for each in code.co_consts if not inspect.iscode(each)]]
        for each in self._uses:
            if isinstance(each, _CompiledOnDemand):
                parts.append(each._fingerprint)
            else:
                parts.append(
                    each.tobytes()
                    if isinstance(each, np.ndarray)
                    else getattr(each, "_fields", None) or getattr(each, "__name__", each)
                )
        return hashlib.sha256(ascii(parts).encode()).hexdigest()[:16]

    def _make_callees_known(self) -> None:
        """They are compiled without the glue that a call from Python needs, which is much of the work."""
        for each in self._uses:
            if isinstance(each, _CompiledOnDemand) and not each._is_known:
                each._is_known = True
                overload = _numba().extending.overload
                overload(each, strict=False, jit_options={"error_model": "numpy"})(each._implementation())
                each._make_callees_known()

    def _implementation(self) -> Callable[..., Any]:
        return lambda *_: self._function

    @cached_property
    def dispatcher(self) -> Any:
        numba, self._function.__qualname__ = _numba(), self._name
        can_be_kept = self.is_on_disk or machine_code.writable_folder() is not None
        usual = numba.config.CACHE_LOCATOR_CLASSES
        numba.config.CACHE_LOCATOR_CLASSES = f"{machine_code.__name__}.Locator"
        try:
            # Without the GIL, the threads that feed helper processes and watch for the parent's end keep running.
            return numba.njit(self._function, nogil=True, error_model="numpy", cache=can_be_kept)
        finally:
            numba.config.CACHE_LOCATOR_CLASSES = usual


@cache
def _numba() -> Any:
    machine_code.choose_processor()
    numba = libraries.numba
    if processes.is_ours and "scipy.linalg" not in sys.modules:
        # Numba would import SciPy's matrix products, which take a fifth of its start and which no loop of ours uses.
        sys.modules["scipy.linalg.cython_blas"] = None  # type: ignore[assignment]
        with suppress(ImportError):
            import_module("numba.np.arraymath")
        del sys.modules["scipy.linalg.cython_blas"]
    return numba


def _nested(code: CodeType) -> list[CodeType]:
    return [code, *(inner for each in code.co_consts if inspect.iscode(each) for inner in _nested(each))]
