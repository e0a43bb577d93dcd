"""Pukeko's library: everything but the window. Scripts know it as `pukeko`, which has the same public names.

The manual's page "Python API" lists all that is public. Packages of schemes also have `core.extend` and
`core.contract.checks_for`. Everything else below `core` is free to change.

The public names are listed in __init__.pyi, and imported on first use, so that a command waits only for what it needs.
"""

import lazy_loader

from core.support.version import VERSION

__version__ = VERSION
__getattr__, __dir__, __all__ = lazy_loader.attach_stub(__name__, __file__)
