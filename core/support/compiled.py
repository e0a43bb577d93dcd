"""Machine code, by way of Numba, for the few loops that cannot be vectorised.

Mark a function `@compiled`. Numba is imported at the first call, so merely importing a learner stays quick.

- The arithmetic is IEEE's, in the order written, and dividing by zero gives infinity or NaN. Indexes are not checked.
- A compiled function may call another, but keep them in one file: only a change to its own file renews the cache.
- Each mix of argument types is compiled afresh, so pass arrays of one layout, and floats where floats are meant.
- A long loop must return to Python now and then, to report progress and to hear Ctrl+C.
"""

from collections.abc import Callable, Mapping
from contextlib import suppress
from functools import cached_property, update_wrapper
from typing import Any, TypeVar, cast

from core.support import progress

_Function = TypeVar("_Function", bound=Callable[..., Any])

# Without the GIL, the threads that feed helper processes and watch for the parent's end keep running.
_OPTIONS = {"nogil": True, "error_model": "numpy"}


def compiled(function: _Function) -> _Function:
    return cast(_Function, update_wrapper(_CompiledOnDemand(function, _OPTIONS | {"_nrt": True}), function))


def compiled_in_place(function: _Function) -> _Function:
    """For a function that neither makes an array nor returns one. It compiles sooner, and calls between such
    functions are far cheaper, since Numba need not count the references to each array that is passed."""
    return cast(_Function, update_wrapper(_CompiledOnDemand(function, _OPTIONS | {"_nrt": False}), function))


class _CompiledOnDemand:
    def __init__(self, function: Callable[..., Any], options: Mapping[str, object]) -> None:
        self._function, self._options, self._is_first_call = function, options, True

    def __call__(self, *arguments: Any, **named: Any) -> Any:
        if self._is_first_call:
            self._is_first_call = False
            with progress.stage(0, 0, "Making machine code, which is slow only the first time"):
                return self._dispatcher(*arguments, **named)
        return self._dispatcher(*arguments, **named)

    @cached_property
    def _numba_type_(self) -> Any:
        """What Numba asks for when it meets this function inside another. There it needs no way in from Python."""
        self._inner = self._jitted(no_cpython_wrapper=True)
        return self._inner._numba_type_  # which holds `_inner` only weakly

    @cached_property
    def _dispatcher(self) -> Any:
        from core.support.compiled_cache import QuickCache

        dispatcher = self._jitted()
        # The cache goes beside the source, or else in the user's cache folder. If neither can be written to, each
        # process compiles for itself.
        with suppress(RuntimeError):
            dispatcher._cache = QuickCache(self._function)  # type: ignore[no-untyped-call]
        return dispatcher

    def _jitted(self, **more: object) -> Any:
        import numba

        return cast(Any, numba).njit(**self._options, **more, no_cfunc_wrapper=True)(self._function)
