"""Attributes and the immutable table, with its statistics, edits, folds and matching of headers."""

import lazy_loader

__getattr__, __dir__, __all__ = lazy_loader.attach_stub(__name__, __file__)
