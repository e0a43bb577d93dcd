"""What pruning decided at a node, and by what measure."""

from enum import Enum, auto
from typing import NamedTuple

from core.support.arrays import Floats


class Method(Enum):
    """What pruning counts. The values are for showing."""

    COLLAPSE = "Training errors"
    HOLDOUT = "Errors on the held-back rows"
    ESTIMATE = "Estimated errors"


class Outcome(Enum):
    KEPT = auto()
    MADE_LEAF = auto()
    RAISED = auto()


class Verdict(NamedTuple):
    """One decision of pruning."""

    method: Method
    outcome: Outcome
    test: int
    """The node of the grown tree whose test was judged."""
    as_leaf: float
    by_branch: Floats
    as_largest: float
    """With the node's largest branch in its place; infinite if that was not tried."""
