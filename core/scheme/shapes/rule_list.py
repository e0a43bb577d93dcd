"""If-then rules, in words."""

import math
from collections.abc import Sequence
from typing import NamedTuple

from core.dataset.table import Dataset


class RuleLine(NamedTuple):
    """An if-then rule in words."""

    conditions: Sequence[str]
    label: int | str
    """The code of the class; or for a numeric class, the conclusion in words: `price = 3 + 2 × size`."""
    covered: float = math.nan
    """The training weight that it was the first to cover, if the model keeps that."""
    wrong: float = math.nan


class RuleList(NamedTuple):
    """Rules in the order in which they are tried."""

    header: Dataset
    lines: Sequence[RuleLine]
