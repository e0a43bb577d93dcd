"""Pukeko's library: everything but the window.

    import core

    weather = core.load("weather.nominal")
    result = core.evaluate("J48 -M 2", weather)
    print(core.report(result))

The manual's page "Python API" lists all that is public. Packages of schemes also have `core.extend` and
`core.contract.checks_for`. Everything else below `core` is free to change.
"""

from importlib import import_module
from importlib.util import find_spec
from typing import TYPE_CHECKING

from core.version import VERSION

__version__ = VERSION

if TYPE_CHECKING:
    from core.public import *  # noqa: F403
else:

    def __getattr__(name: str) -> object:
        """The public names are imported on first use, so that a command or a worker waits only for what it needs."""
        is_other = name.startswith("_") or find_spec(f"core.{name}") is not None  # a tool's probe, or a module
        if name == "__all__" or (not is_other and name in __dir__()):
            return getattr(import_module("core.public"), name)
        raise AttributeError(f"module 'core' has no attribute '{name}'")

    def __dir__() -> list[str]:
        return import_module("core.public").__all__
