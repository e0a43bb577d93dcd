"""The windows of the lab report and of an exercise sheet, and their PDFs."""

import lazy_loader

__getattr__, __dir__, __all__ = lazy_loader.attach_stub(__name__, __file__)
