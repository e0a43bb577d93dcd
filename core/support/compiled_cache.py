"""Numba's cache of machine code, made quicker to read. Only `compiled` imports this, and only on demand."""

from typing import Any

from numba.core.caching import FunctionCache
from numba.core.runtime.nrt import rtsys


class QuickCache(FunctionCache):
    def load_overload(self, sig: Any, target_context: Any) -> Any:
        """Numba's own method first loads the whole compiler, and SciPy's linear algebra with it, which doubles the
        wait. Finished code needs only the memory manager. If there is none in the cache, the compiler loads itself."""
        rtsys.initialize(target_context)
        with self._guard_against_spurious_io_errors():
            return self._load_overload(sig, target_context)  # type: ignore[no-untyped-call]
