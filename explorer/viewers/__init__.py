"""The windows and pages that show a result's shapes. `shapes` says which viewer shows which."""

import lazy_loader

__getattr__, __dir__, __all__ = lazy_loader.attach_stub(__name__, __file__)
