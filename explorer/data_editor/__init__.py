"""The Viewer, in which data is edited by hand, and the dialog that starts a new data set."""

import lazy_loader

__getattr__, __dir__, __all__ = lazy_loader.attach_stub(__name__, __file__)
