"""CfsSubsetEval: attributes that correlate with the class, and not with each other."""

from abc import abstractmethod
from collections.abc import Iterator
from functools import cached_property
from typing import NamedTuple

import numpy as np

from core.algorithms.selection.counting import ContingencyTables, distribute_missing
from core.algorithms.selection.information_gain import symmetrical_uncertainty
from core.algorithms.selection.pearson import centred_columns
from core.compat.arithmetic import EPSILON, ratio
from core.dataset.table import Dataset
from core.scheme.capabilities import ALL_BUT_STRINGS, Capabilities
from core.scheme.kinds.selection import Evaluator, SubsetScorer
from core.scheme.options import integer, switch
from core.support.arrays import Floats, Ints, tally
from core.support.errors import DataError

_MOST_NUMBERS = 150_000_000  # that are held at once


class CfsSubsetEval(Evaluator):
    """Scores a subset highly if its attributes go with the class, but not with each other.

    An attribute that only repeats what another says lowers the score, so the subset tends to be small. With a nominal
    class, "goes with" is symmetrical uncertainty, after cutting numbers into ranges. With a numeric class it is the
    correlation, and an attribute with a wide spread counts for more, so standardize first if the units differ.

    After M. A. Hall (1998), "Correlation-based feature subset selection for machine learning".
    """

    full_name = "weka.attributeSelection.CfsSubsetEval"
    capabilities = Capabilities(attributes=ALL_BUT_STRINGS, classes=ALL_BUT_STRINGS, needs_rows=True)
    judges_subsets = True

    missing_separate: bool = switch("-M", common=True, help="Treat a missing value as a value of its own.")
    locally_predictive: bool = switch(
        "-L",
        True,
        common=True,
        help="After the search, add each attribute that goes with the class at least as well as with any selected one.",
    )
    pre_compute_correlation_matrix: bool = switch("-Z", inert=True, help="Pukeko works out just what it needs.")
    pool_size: int = integer("-P", 1, least=1, inert=True, help="Pukeko evaluates in one process.")
    num_threads: int = integer("-E", 1, least=1, inert=True, help="Pukeko evaluates in one process.")

    def _learn(self, data: Dataset) -> "CfsScorer":
        return (_ByUncertainty if data.class_attribute.is_nominal else _ByCorrelation)(self, data.labelled())


class Candidate(NamedTuple):
    """An attribute that the search left out, and the selected one that it correlates with most."""

    attribute: int
    with_class: float
    rival: int | None
    with_rival: float

    @property
    def is_added(self) -> bool:
        return self.rival is None or self.with_rival <= self.with_class


class CfsScorer(SubsetScorer):
    """merit = Σ sᵢ r(i, class) / √(Σᵢ Σⱼ sᵢ sⱼ r(i, j)), where s is an attribute's `scale` and r(i, i) is 1."""

    def __init__(self, evaluator: CfsSubsetEval, data: Dataset) -> None:
        self.evaluator, self.data = evaluator, data
        self.scales = np.ones(len(data.attributes))
        # Only attributes that get into a subset need their correlations with all the others. Each has a slot.
        self._slots: dict[int, int] = {}
        self._known = np.empty((0, len(data.attributes)))

    @abstractmethod
    def _correlations(self, index: int) -> Floats:
        """The correlation of every attribute with this one."""

    @property
    def text(self) -> str:
        separate = "\tTreating missing values as a separate value\n" if self.evaluator.missing_separate else ""
        local = "\tIncluding locally predictive attributes\n" if self.evaluator.locally_predictive else ""
        return f"\tCFS Subset Evaluator\n{separate}{local}"

    @cached_property
    def with_class(self) -> Floats:
        assert self.data.class_index is not None
        return self.with_attribute(self.data.class_index)

    def with_attribute(self, index: int) -> Floats:
        if index not in self._slots:
            if len(self._slots) == len(self._known):
                self._make_room()
            self._known[len(self._slots)] = self._correlations(index).astype(np.float32)  # as Weka keeps them
            self._known[len(self._slots), index] = 1
            self._slots[index] = len(self._slots)
        return np.asarray(self._known[self._slots[index]])

    def _make_room(self) -> None:
        used, width = self._known.shape
        more = min(used + 8, width - used)
        if (used + more) * width > _MOST_NUMBERS:
            raise DataError(
                f"Subsets of over {used} among {width} attributes need too much memory. Search forward, or first keep "
                "the best attributes of a ranking."
            )
        self._known = np.vstack([self._known, np.zeros((more, width))])

    def sums(self, subset: Ints) -> tuple[float, float, Floats]:
        """The merit's numerator, the sum under its root, and Σ sᵢ r(i, j) over the subset for every attribute j."""
        members, scales = subset.tolist(), self.scales[subset]
        for index in set(members) - self._slots.keys():
            self.with_attribute(index)
        by_slot = np.zeros(len(self._slots))
        by_slot[[self._slots[index] for index in members]] = scales
        links = by_slot @ self._known[: len(by_slot)]
        return float(scales @ self.with_class[subset]), float(scales @ links[subset]), links

    def merit(self, subset: Ints) -> float:
        top, under_root, _ = self.sums(subset)
        return float(ratio(top, np.sqrt(under_root), otherwise=0))

    def merits_after(self, subset: Ints, moves: Ints) -> Floats:
        """A move changes just a few terms of each sum, so all moves are scored at once."""
        top, under_root, links = self.sums(subset)
        steps = np.where(np.isin(moves, subset), -1, 1) * self.scales[moves]
        after = under_root + 2 * steps * links[moves] + steps**2
        merits = ratio(top + steps * self.with_class[moves], np.sqrt(np.abs(after)), otherwise=0)
        imprecise = after < under_root / 1000  # taking away nearly all of a sum leaves mostly rounding error
        merits[imprecise] = super().merits_after(subset, moves[imprecise])
        return merits

    def additions(self, subset: Ints) -> list[int]:
        return [each.attribute for each in self.candidates(subset) if each.is_added]

    def candidates(self, subset: Ints) -> Iterator[Candidate]:
        """Those that might be locally predictive, in the order in which they are tried."""
        if not self.evaluator.locally_predictive:
            return
        closest, rivals = np.full(len(self.scales), -1.0), np.full(len(self.scales), -1)

        def admit(index: int) -> None:
            closer = self.with_attribute(index) > closest
            closest[closer], rivals[closer] = self.with_attribute(index)[closer], index

        for index in subset.tolist():
            admit(index)
        others = np.setdiff1d(np.array(self.data.predictors, dtype=np.intp), subset)
        for index in others[np.argsort(-self.with_class[others], kind="stable")].tolist():
            rival = int(rivals[index]) if rivals[index] >= 0 else None
            yield (candidate := Candidate(index, float(self.with_class[index]), rival, float(closest[index])))
            if candidate.is_added:
                admit(index)


class _ByUncertainty(CfsScorer):
    def __init__(self, evaluator: CfsSubsetEval, data: Dataset) -> None:
        super().__init__(evaluator, data)
        self._counts = ContingencyTables(data, np.ones(len(data)))

    def _correlations(self, index: int) -> Floats:
        found = self._counts.measured(index, self._measure)
        return np.where(np.abs(found) < EPSILON, float(index != self.data.class_index), found)

    def _measure(self, tables: Floats) -> Floats:
        separate = self.evaluator.missing_separate
        return symmetrical_uncertainty(tables if separate else distribute_missing(tables, by_known_cells=False))


class _ByCorrelation(CfsScorer):
    def __init__(self, evaluator: CfsSubsetEval, data: Dataset) -> None:
        super().__init__(evaluator, data)
        if len(data) * sum(len(each.labels) or 1 for each in data.attributes) > _MOST_NUMBERS:
            raise DataError(
                "With a numeric class, CfsSubsetEval needs too much memory for this data. First keep the best "
                "attributes by CorrelationAttributeEval, or take a sample of the rows."
            )
        self._is_nominal = np.array([attribute.is_nominal for attribute in data.attributes])
        self._lines = list(centred_columns(data, range(len(data.attributes)), evaluator.missing_separate))
        variances = np.zeros(len(data.attributes))
        for lines in self._lines:
            shares = np.where(self._is_nominal[lines.owners], lines.means, 1)
            variances += tally(lines.owners, shares * lines.squares / len(data), len(variances))
        self.scales = np.where(variances > 0, np.sqrt(variances), 1)

    def _correlations(self, index: int) -> Floats:
        (other,) = centred_columns(self.data, [index], self.evaluator.missing_separate)
        is_class = index == self.data.class_index
        found = np.zeros(len(self.scales))
        for lines in self._lines:
            sizes = np.nan_to_num(np.abs(lines.correlations(other)), nan=float(not is_class))
            is_label = self._is_nominal[lines.owners]
            shares = np.outer(np.where(is_label, lines.means, 1), other.means if self._is_nominal[index] else 1)
            if self._is_nominal[index]:  # a pair of labels counts by how often they occur together
                shares[is_label] += lines.offsets[is_label] @ other.offsets.T / len(self.data)
            found += tally(lines.owners, (sizes * shares * (shares > 1e-12)).sum(axis=1), len(found))
        is_unrelated = (found == 0) & (self._is_nominal | self._is_nominal[index])
        return found if is_class else np.where(is_unrelated, 1, found)
