"""Schemes whose random choices are steered by the scheme that they are inside."""

from copy import copy
from typing import TypeVar

from core.scheme.base import Scheme

_Scheme = TypeVar("_Scheme", bound=Scheme)


class Seeded:
    """Marks a scheme with an option `seed` that MultiFilter and FilteredClassifier overwrite, as they do in Weka."""


def with_seed(scheme: _Scheme, seed: int) -> _Scheme:
    """The scheme with this seed, or as it is if it takes none."""
    if isinstance(scheme, Seeded):
        scheme = copy(scheme)  # `replace` would check every option again, for each tree of a forest
        object.__setattr__(scheme, "seed", seed)
    return scheme
