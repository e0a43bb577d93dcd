"""Libraries that are slow to import, and that most commands never need. `libraries.psutil` imports it on first use.

Our own modules are put off by `lazy_loader`, which cannot do that for these and keep their types.
"""

from importlib import import_module
from typing import TYPE_CHECKING

__all__ = [
    "dammit",
    "filelock",
    "loky",
    "metadata",
    "numba",
    "platformdirs",
    "psutil",
    "regex",
    "scipy",
    "snowballstemmer",
    "tqdm",
]

if TYPE_CHECKING:
    from importlib import metadata

    import filelock
    import loky
    import numba
    import platformdirs
    import psutil
    import regex
    import scipy.linalg  # SciPy puts off its own parts, which are named here for the self-contained folder
    import scipy.optimize
    import scipy.sparse
    import scipy.special
    import snowballstemmer
    import tqdm
    from bs4 import dammit
else:

    def __getattr__(name: str) -> object:
        if name not in __all__:
            raise AttributeError(name)
        globals()[name] = import_module({"dammit": "bs4.dammit", "metadata": "importlib.metadata"}.get(name, name))
        return globals()[name]
