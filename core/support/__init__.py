"""What every layer needs: errors, progress, settings, processes and compiling."""

import lazy_loader

__getattr__, __dir__, __all__ = lazy_loader.attach_stub(__name__, __file__)
