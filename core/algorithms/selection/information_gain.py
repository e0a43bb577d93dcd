"""The evaluators that ask how much an attribute lowers the entropy of the class.

The order of the sums is Weka's: its rounding decides which merits are exactly 0, and which are tied.
"""

from abc import ABC, abstractmethod
from collections.abc import Callable
from dataclasses import dataclass
from typing import ClassVar

import numpy as np

from core.algorithms.selection.counting import ContingencyTables, distribute_missing
from core.compat.arithmetic import EPSILON, LN2, ratio, totals
from core.compat.information import class_nats, conditional_nats, x_ln_x
from core.dataset.table import Dataset
from core.scheme.capabilities import ALL_BUT_STRINGS, NOMINAL, Capabilities
from core.scheme.contingency import ClassTable, ClassTables
from core.scheme.kinds.selection import Evaluator
from core.scheme.options import switch
from core.support.arrays import Floats


def information_gain(tables: Floats) -> Floats:
    """Each table has a row for each value, and a column for each class."""
    by_class, by_value = totals(tables.swapaxes(1, 2)), totals(tables)
    before = ratio(class_nats(by_class), totals(by_class) * LN2, otherwise=0)
    return before - ratio(conditional_nats(tables), totals(by_value) * LN2, otherwise=0)


def _entropies(tables: Floats) -> tuple[Floats, Floats, Floats]:
    """The gain, the class's entropy and the attribute's, all times the same negative factor."""
    by_class, by_value = totals(tables.swapaxes(1, 2)), totals(tables)
    whole, values = x_ln_x(totals(by_class)), totals(x_ln_x(by_value))
    before = totals(x_ln_x(by_class)) - whole
    return before - (totals(x_ln_x(tables).reshape(len(tables), -1)) - values), before, values - whole


def gain_ratio(tables: Floats) -> Floats:
    gain, _, split = _entropies(tables)
    return ratio(gain, split * (np.abs(split) >= EPSILON), otherwise=0)


def symmetrical_uncertainty(tables: Floats) -> Floats:
    gain, before, split = _entropies(tables)
    varies = (np.abs(before) >= EPSILON) & (np.abs(split) >= EPSILON)
    return 2 * ratio(gain, (before + split) * varies, otherwise=0)


class EntropyEvaluator(Evaluator, ABC):
    capabilities = Capabilities(attributes=ALL_BUT_STRINGS, classes=NOMINAL, needs_rows=True)
    title: ClassVar[str]
    shares_by_known_cells: ClassVar[bool] = False

    missing_merge: bool = switch(
        "-M", True, common=True, help="Share missing values among the others. If off, they are a value of their own."
    )

    @abstractmethod
    def measure(self, tables: Floats) -> Floats: ...

    def settled(self, tables: Floats) -> Floats:
        """The tables with their missing values distributed, unless those count as a value of their own."""
        return distribute_missing(tables, self.shares_by_known_cells) if self.missing_merge else tables

    @property
    def text(self) -> str:
        return f"\t{self.title}\n" + ("" if self.missing_merge else "\tMissing values treated as separate\n")

    def _learn(self, data: Dataset) -> "EntropyScorer":
        return EntropyScorer(self, ContingencyTables(data, data.weights))


@dataclass(frozen=True, eq=False)
class EntropyScorer(ClassTables):
    evaluator: EntropyEvaluator
    counts: ContingencyTables

    @property
    def text(self) -> str:
        return self.evaluator.text

    @property
    def _target(self) -> int:
        assert self.counts.data.class_index is not None
        return self.counts.data.class_index

    def merits(self) -> Floats:
        return self.measured(self.evaluator.measure)

    def measured(self, measure: Callable[[Floats], Floats]) -> Floats:
        return self.counts.measured(self._target, lambda tables: measure(self.evaluator.settled(tables)))

    def table(self, attribute: int) -> ClassTable:
        raw = self.counts.table(attribute, self._target)
        values, remark = self.counts.names(attribute)
        classes, _ = self.counts.names(self._target)
        merges = self.evaluator.missing_merge
        if raw.sum() - raw[:-1, :-1].sum() > EPSILON:
            fate = "are shared among the others, by their totals" if merges else "count as a value, ?"
            remark += f" Missing values {fate}."
        missing = [] if merges else ["?"]
        counts = self.evaluator.settled(raw[np.newaxis])[0]
        return ClassTable(values + missing, classes + missing, counts, remark.strip())


class InfoGainAttributeEval(EntropyEvaluator):
    """Scores an attribute by its information gain: how many bits knowing it takes off the entropy of the class.

    This is the measure by which Id3 picks its root. It favours attributes with many values: one that names each row
    gets the top score and predicts nothing. Numbers are first cut into ranges by supervised discretization, and one
    with no worthwhile cut scores 0.
    """

    full_name = "weka.attributeSelection.InfoGainAttributeEval"
    title = "Information Gain Ranking Filter"
    shares_by_known_cells = True

    binarize_numeric_attributes: bool = switch("-B", help="Treat a number as just 0 or not 0, in place of ranges.")

    def arguments(self, only_changed: bool = False) -> list[str]:
        return sorted(super().arguments(only_changed), key=lambda flag: flag != "-M")  # as Weka lists them

    def measure(self, tables: Floats) -> Floats:
        return information_gain(tables)

    @property
    def text(self) -> str:
        return super().text + ("\tNumeric attributes are just binarized\n" if self.binarize_numeric_attributes else "")

    def _learn(self, data: Dataset) -> EntropyScorer:
        return EntropyScorer(self, ContingencyTables(data, data.weights, self.binarize_numeric_attributes))


class GainRatioAttributeEval(EntropyEvaluator):
    """Scores an attribute by its information gain divided by its own entropy, the split information.

    The division takes away the advantage of having many values, as it does in J48. Numbers are first cut into ranges
    by supervised discretization.
    """

    full_name = "weka.attributeSelection.GainRatioAttributeEval"
    title = "Gain Ratio feature evaluator"

    def measure(self, tables: Floats) -> Floats:
        return gain_ratio(tables)


class SymmetricalUncertAttributeEval(EntropyEvaluator):
    """Scores an attribute by its information gain divided by the mean of its own entropy and that of the class.

    The score runs from 0, if the two are independent, to 1, if each tells the other. Numbers are first cut into
    ranges by supervised discretization. Each row counts once, whatever its weight.
    """

    full_name = "weka.attributeSelection.SymmetricalUncertAttributeEval"
    title = "Symmetrical Uncertainty Ranking Filter"

    def measure(self, tables: Floats) -> Floats:
        return symmetrical_uncertainty(tables)

    def _learn(self, data: Dataset) -> EntropyScorer:
        return EntropyScorer(self, ContingencyTables(data, np.ones(len(data))))
