"""OneR: the best rule that looks at a single attribute."""

from collections.abc import Iterable
from dataclasses import dataclass

import numpy as np

from core.algorithms.classifiers.rules.zero_r import ZeroRModel
from core.algorithms.classifiers.trees.value_table import ValueTable, columns_by_kind
from core.compat.numbers import java_double
from core.dataset.table import Dataset
from core.scheme.capabilities import ALL_BUT_STRINGS, NOMINAL, Capabilities
from core.scheme.kinds.classifier import Classifier, Model, certain, prior
from core.scheme.options import integer
from core.scheme.shapes.branching import Level
from core.scheme.shapes.rule_list import RuleLine, RuleList
from core.support.arrays import Floats, Ints, cross_tally, run_lengths, run_starts
from core.support.errors import counted


class OneR(Classifier):
    """Makes a rule for each attribute, giving each of its values the most frequent class, and keeps the best one.

    A numeric attribute is first cut into intervals. A missing value counts as one more value.

    After R. C. Holte (1993), "Very simple classification rules perform well on most commonly used datasets".
    """

    full_name = "weka.classifiers.rules.OneR"
    capabilities = Capabilities(attributes=ALL_BUT_STRINGS, classes=NOMINAL, row_weights=False, needs_rows=True)

    min_bucket_size: int = integer(
        "-B", 6, least=1, common=True, help="An interval grows until its most frequent class has this many rows."
    )

    def _learn(self, data: Dataset) -> Model:
        data = data.labelled()
        correct = np.full(len(data.attributes), -1.0)
        for columns in columns_by_kind(data):
            for attributes, table in columns.tables(Level.at_root(data.weights)):
                correct[attributes] = self._rows_right(table, data.attributes[attributes[0]].is_numeric)
        for index in np.flatnonzero(data.has_missing).tolist():
            is_missing = np.isnan(data.column(index))
            has_rule = data.attributes[index].is_nominal or not is_missing.all()
            correct[index] = correct[index] + np.bincount(data.classes[is_missing]).max() if has_rule else -1
        if correct.max() < 0:
            return NoRule(data.header(), prior(data))
        return self._rule_for(data, int(np.floor(correct).argmax()))

    def _rows_right(self, table: ValueTable, is_numeric: bool) -> Floats:
        """For several attributes at once, how many of the rows with a known value its rule would get right."""
        counts = table.class_weights.T
        starts = self._bucket_starts(counts, table.starts) if is_numeric else np.arange(len(counts))
        return np.add.reduceat(np.add.reduceat(counts, starts).max(axis=1), starts.searchsorted(table.starts))

    def _rule_for(self, data: Dataset, index: int) -> "OneRule":
        attribute, values = data.attributes[index], data.column(index)
        known = ~np.isnan(values)
        if attribute.is_nominal:
            distinct, codes = np.arange(len(attribute.labels), dtype=np.float64), values[known].astype(np.intp)
        else:
            distinct, codes = np.unique(values[known], return_inverse=True)
        counts = cross_tally(codes, data.classes[known], data.weights[known], (len(distinct), data.class_count))
        breakpoints = None
        if attribute.is_numeric:
            starts = self._bucket_starts(counts, np.zeros(1, dtype=np.intp))
            starts = starts[run_starts(np.add.reduceat(counts, starts).argmax(axis=1))]  # neighbours that agree merge
            counts, breakpoints = np.add.reduceat(counts, starts), (distinct[starts[1:] - 1] + distinct[starts[1:]]) / 2
        if not known.all():
            counts = np.vstack([counts, np.bincount(data.classes[~known], minlength=data.class_count)])
        labels = counts.argmax(axis=1)
        correct = int(counts.max(axis=1).sum())
        return OneRule(data.header(), index, breakpoints, labels, not known.all(), correct, len(data))

    def _bucket_starts(self, counts: Floats, firsts: Ints) -> Ints:
        """Where each bucket starts, given the class counts of the rising values, and each attribute's first value."""
        majorities = counts.argmax(axis=1)
        # A bucket that is large enough takes in values of its own majority class, which keeps that majority.
        # So it ends at the first value with another one.
        changes = np.append(run_starts(majorities), len(counts))
        running = np.vstack([np.zeros(counts.shape[1]), counts.cumsum(axis=0)])
        large_at = np.min([column.searchsorted(column[:-1] + self.min_bucket_size) for column in running.T], axis=0)
        ends = np.minimum(large_at, len(counts) - 1)
        goes_on = (large_at == ends) & (majorities[ends] == (running[ends] - running[:-1]).argmax(axis=1))
        limits = np.append(firsts[1:], len(counts)).repeat(run_lengths(firsts, len(counts)))
        following = np.minimum(np.where(goes_on, changes[changes.searchsorted(ends, "right")], large_at), limits).data
        starts = [0]
        while following[starts[-1]] < len(counts):
            starts.append(following[starts[-1]])
        return np.array(starts)


@dataclass(frozen=True, eq=False, repr=False)
class OneRule(Model):
    attribute: int
    breakpoints: Floats | None
    """Between the intervals of a numeric attribute."""
    labels: Ints
    """The class of each value or interval, and last that of a missing value, if the training data had any."""
    saw_missing: bool
    correct: int
    rows: int

    def _distributions(self, data: Dataset) -> Floats:
        values = data.column(self.attribute)
        known = ~np.isnan(values)
        labels = np.full(len(data), self.labels[-1] if self.saw_missing else 0)
        labels[known] = self.labels[self.branches(values[known])]
        return certain(labels, data.class_count)

    def branches(self, values: Floats) -> Ints:
        return (values if self.breakpoints is None else self.breakpoints.searchsorted(values, "right")).astype(np.intp)

    @property
    def conditions(self) -> list[str]:
        if self.breakpoints is None:
            return list(self.header.attributes[self.attribute].labels)
        points = [java_double(point) for point in self.breakpoints]
        return [*(f"< {point}" for point in points), f">= {points[-1]}"] if points else ["not ?"]

    def _shapes(self) -> Iterable[object]:
        attribute = self.header.attributes[self.attribute]
        tests = [f"= {each}" if attribute.is_nominal else each.replace("not ?", "is known") for each in self.conditions]
        pairs = zip(tests + (["is missing"] if self.saw_missing else []), self.labels.tolist(), strict=True)
        return [RuleList(self.header, [RuleLine([f"{attribute.name} {test}"], label) for test, label in pairs])]

    def size(self) -> str:
        return counted(len(self.labels), "rule")

    def __str__(self) -> str:
        attribute = self.header.attributes[self.attribute]
        conditions = self.conditions
        branches = "".join(
            f"\t{condition}\t-> {self.header.class_attribute.labels[label]}\n"
            for condition, label in zip(conditions + (["?"] if self.saw_missing else []), self.labels, strict=True)
        )
        return f"{attribute.name}:\n{branches}({self.correct}/{self.rows} instances correct)\n"


class NoRule(ZeroRModel):
    def __str__(self) -> str:
        return f"OneR\n====\n\nThere is no attribute to make a rule from, so ZeroR is used:\n\n{super().__str__()}"
