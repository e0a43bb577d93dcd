"""All that a package of extra schemes needs to import. Like the names in `core`, these will keep working.

They are listed in extend.pyi, and imported on first use.
"""

import lazy_loader

__getattr__, __dir__, __all__ = lazy_loader.attach_stub("core", __file__)
