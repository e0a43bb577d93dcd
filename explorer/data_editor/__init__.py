"""The Viewer, in which data is edited by hand, and the dialogs that import a table or start a new data set."""

import lazy_loader

__getattr__, __dir__, __all__ = lazy_loader.attach_stub(__name__, __file__)
