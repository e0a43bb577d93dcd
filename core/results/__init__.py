"""The request and the result of a run in each tab, with their reports, comparisons and lab reports."""

import lazy_loader

__getattr__, __dir__, __all__ = lazy_loader.attach_stub(__name__, __file__)
