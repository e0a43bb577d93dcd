"""The base of models that wrap one other model, which packages use too."""

from core.scheme.kinds.wrapper import WrapperModel

__all__ = ["WrapperModel"]
