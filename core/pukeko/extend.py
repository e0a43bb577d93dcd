"""What a package of schemes imports."""

from core import extend

__all__, __getattr__ = extend.__all__, extend.__getattr__
