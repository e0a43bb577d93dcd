"""The settings that a model tried before it chose one."""

from collections.abc import Sequence
from typing import NamedTuple

from core.support.arrays import Floats


class Trials(NamedTuple):
    options: Sequence[str]
    settings: Floats
    """A row for each trial, and a column for each option."""
    measure: str
    scores: Floats
    chosen: int
