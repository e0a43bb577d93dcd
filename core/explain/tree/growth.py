"""A tree learner's record of how it grew and pruned its tree. Only the window and the working ask for it."""

import math
from abc import ABC, abstractmethod
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from enum import Enum
from typing import NamedTuple

import numpy as np

from core.compat.arithmetic import EPSILON
from core.dataset.table import Dataset
from core.documents.blocks import Document
from core.explain.tree.verdict import Verdict
from core.scheme.shapes.tree import Tree
from core.support.arrays import Floats, Ints, Mask


class Eligibility(Enum):
    """Whether an attribute can be chosen at a node, or why not. The values are shown to the user."""

    ELIGIBLE = ""
    BELOW_AVERAGE = "gain below average"
    TOO_FEW_ROWS = "branches too small"
    ONE_VALUE = "only one value"
    NO_GAIN = "gains nothing"


class Cuts(NamedTuple):
    """The places where a numeric attribute could be cut: between each two neighbouring values."""

    below: Floats
    above: Floats
    gains: Floats
    allowed: Mask
    least: float
    """The weight that each side needs for a cut to be allowed."""
    charge: float
    """The MDL correction: what is taken off the best gain, for the number of possible cuts."""


class Candidate(NamedTuple):
    """The best test on one attribute."""

    attribute: int
    eligibility: Eligibility
    gain: float = math.nan
    gain_ratio: float = math.nan
    """NaN if the learner has no use for it."""
    cut: float = math.nan
    """As in `Splits.cut`."""
    find_cuts: Callable[[], Cuts] | None = None
    """Called only for the few attributes that are worked out in full, since it sorts the rows."""

    @property
    def cuts(self) -> Cuts | None:
        return self.find_cuts() if self.find_cuts else None


class SplitChoice(ABC):
    """The choice of a test for some rows."""

    gains: Floats
    """By attribute, to rank them by; 0 for one that is not eligible."""
    average_gain: float | None = None
    """The gain that an attribute must reach, if the learner then goes by gain ratio."""
    averaged_gains: Sequence[float] = ()
    not_in_average: Sequence[int] = ()

    @abstractmethod
    def candidate(self, attribute: int) -> Candidate: ...


@dataclass(frozen=True, eq=False)
class Growth:
    data: Dataset
    """The rows that the tree was grown from."""
    tree: Tree
    grown: Tree
    """Before pruning."""
    origins: Ints
    """For each node of `tree`, the node of `grown` where its test was chosen."""
    least_rows: float
    """Fewer are never split."""
    is_in_file_order: bool = field(default=False, kw_only=True)
    """Whether `data` has just the rows of the user's table, so that their numbers mean something."""

    def verdicts(self, node: int) -> list[Verdict]:
        """What pruning decided at a node of `tree`, in order."""
        return []

    @property
    def confidence(self) -> float:
        """Of the error estimates, if there are any."""
        return math.nan


@dataclass(frozen=True, eq=False)
class RepeatableGrowth(Growth, ABC):
    """For a learner whose choice at a node follows from the rows there alone, and so can be made again."""

    @abstractmethod
    def choice(self, rows: Dataset) -> SplitChoice: ...


class HeldBack(NamedTuple):
    """How the held-back rows fare at each node of the grown tree. Errors are wrong weight, or squared error."""

    weights: Floats
    as_leaf: Floats
    after_pruning: Floats


@dataclass(frozen=True, eq=False)
class LoggedGrowth(Growth):
    """For a learner that notes its scores as it goes, and takes the highest gain."""

    trials: Floats
    """A line for each attribute that was tried, in order: the node of `grown`, the attribute, its gain and its cut."""
    draws: int = 0
    """How many attributes are drawn at a node; 0 if all are tried."""
    depth_limit: int = -1
    held_back: HeldBack | None = None


@dataclass(frozen=True, eq=False)
class WrittenGrowth(Growth):
    """For a learner that goes by a measure of its own, and so writes the working of its choices itself."""

    write: Callable[[int], Document]
    """Given a node."""


def written_growth(tree: Tree, data: Dataset, write: Callable[[int], Document]) -> Growth:
    """`write` is sent to a worker, so it cannot be a lambda."""
    return WrittenGrowth(data, tree, tree, np.arange(len(tree)), 0, write)


def gain_growth(tree: Tree, data: Dataset, gains: Callable[[Dataset], Floats]) -> Growth:
    """For an unpruned tree that tests the attribute of highest gain. `gains` scores the attributes on some rows."""
    return _GainGrowth(data, tree, tree, np.arange(len(tree)), 0, gains)


@dataclass(frozen=True, eq=False)
class _GainGrowth(RepeatableGrowth):
    gains: Callable[[Dataset], Floats]

    def choice(self, rows: Dataset) -> SplitChoice:
        return _GainChoice(rows, self.gains(rows))


@dataclass(eq=False)
class _GainChoice(SplitChoice):
    rows: Dataset
    gains: Floats

    def candidate(self, attribute: int) -> Candidate:
        if np.ptp(self.rows.column(attribute)) == 0:
            return Candidate(attribute, Eligibility.ONE_VALUE)
        gain = self.gains[attribute]
        return Candidate(attribute, Eligibility.ELIGIBLE if gain >= EPSILON else Eligibility.NO_GAIN, gain)
