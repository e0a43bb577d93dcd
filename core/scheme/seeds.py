"""Schemes whose seed is set by the scheme that contains them."""

from dataclasses import replace
from typing import Any, TypeVar, cast

from core.scheme.base import Scheme

_Scheme = TypeVar("_Scheme", bound=Scheme)


class Seeded:
    """Marks a scheme with an option `seed` that MultiFilter and FilteredClassifier overwrite, as they do in Weka."""


def with_seed(scheme: _Scheme, seed: int) -> _Scheme:
    """The scheme with this seed, or as it is if it takes none."""
    return cast(_Scheme, replace(cast(Any, scheme), seed=seed)) if isinstance(scheme, Seeded) else scheme
