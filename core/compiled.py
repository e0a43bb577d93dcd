"""Machine code, by way of Numba, for the few loops that cannot be vectorised.

Mark a function `@compiled`. Numba is imported at the first call, so merely importing a learner stays quick.

- The arithmetic is IEEE's, in the order written, and dividing by zero gives infinity or NaN. Indexes are not checked.
- A compiled function may call another, but keep them in one file: only a change to its own file renews the cache.
- Each mix of argument types is compiled afresh, so pass arrays of one layout, and floats where floats are meant.
- A long loop must return to Python now and then, to report progress and to hear Ctrl+C.
"""

from collections.abc import Callable
from contextlib import suppress
from functools import cached_property, update_wrapper
from typing import Any, TypeVar, cast

_Function = TypeVar("_Function", bound=Callable[..., Any])


def compiled(function: _Function) -> _Function:
    return cast(_Function, update_wrapper(_CompiledOnDemand(function), function))


class _CompiledOnDemand:
    def __init__(self, function: Callable[..., Any]) -> None:
        self._function = function

    def __call__(self, *arguments: Any, **named: Any) -> Any:
        return self._dispatcher(*arguments, **named)

    @property
    def _numba_type_(self) -> Any:
        """What Numba asks for when it meets this function inside another."""
        return self._part._numba_type_

    @cached_property
    def _part(self) -> Any:
        """Its code is cached within its caller's. It needs no way in from Python, which is slow to compile."""
        import numba

        return numba.njit(error_model="numpy", no_cpython_wrapper=True, no_cfunc_wrapper=True)(self._function)

    @cached_property
    def _dispatcher(self) -> Any:
        import numba

        # Without the GIL, the threads that feed helper processes and watch for the parent's end keep running.
        dispatcher: Any = numba.njit(nogil=True, error_model="numpy", no_cfunc_wrapper=True)(self._function)
        # The cache goes beside the source, or else in the user's cache folder. If neither can be written to, each
        # process compiles for itself.
        with suppress(RuntimeError):
            dispatcher.enable_caching()
        return dispatcher
