"""The six tabs of the main window, a folder for each, and what they share in `common`."""

import lazy_loader

__getattr__, __dir__, __all__ = lazy_loader.attach_stub(__name__, __file__)
