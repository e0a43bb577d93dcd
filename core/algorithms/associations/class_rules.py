"""Class association rules: Apriori's search, once among the rows of each class."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from core.algorithms.associations.apriori_options import AprioriOptions
from core.algorithms.associations.apriori_search import AprioriSearch
from core.algorithms.associations.item_sets import Level, Trace, large_item_sets
from core.algorithms.associations.items import Items, intersections, labelled, labels_of, row_counts
from core.algorithms.associations.limits import MOST_ITEM_SETS, check_count
from core.algorithms.associations.rules import CandidateRules, sides_named
from core.algorithms.associations.search import all_two_decimals
from core.dataset.table import Dataset
from core.scheme.kinds.associator import Cycle
from core.scheme.shapes.association_rules import Counts, Rules
from core.support.arrays import Ints

_ALL_RULES = 2**31 - 1
_BATCH_CELLS = 1 << 23  # sets times rows


class LabelledLevel(NamedTuple):
    """Item sets of one size, each with a class. Their counts are of the rows of that class."""

    level: Level
    labels: Ints
    covered: Ints
    """The rows of any class that hold each set."""


class ClassRuleSearch(AprioriSearch[list[LabelledLevel]]):
    remedies = "You can remove attributes."

    def __init__(self, scheme: AprioriOptions, data: Dataset) -> None:
        attributes = scheme.attributes_used(data)
        target = attributes.pop(scheme.class_index - 1 if scheme.class_index > 0 else -1)
        label = scheme.bought_label
        super().__init__(
            scheme, Items(data, labelled(data, attributes, label) if label else labels_of(data, attributes))
        )
        self._classes = Items(data, labels_of(data, [target]))

    def supports(self) -> Iterator[float]:
        return iter([self.floor]) if self.wanted == _ALL_RULES else super().supports()

    def rows_needed(self, support: float) -> int:
        """Nearly always the ceiling. As in Weka, a product a hair under a whole number needs one row more."""
        rows = support * self.rows
        return int(rows) if rows.is_integer() else int(float(np.float32(rows + 0.5)) + 0.5)

    def item_sets(self, needed: int, traces: dict[str, Trace] | None = None) -> list[LabelledLevel]:
        by_size: dict[int, dict[int, Level]] = {}
        total = 0
        for label in np.flatnonzero(self._classes.counts >= needed).tolist():
            trace = None if traces is None else traces.setdefault(self._classes.names[label], [])
            among = self._classes.bits(np.array([label]))
            for size, level in enumerate(large_item_sets(self.items, needed, among=among, trace=trace)):
                by_size.setdefault(size, {})[label] = level
                check_count(total := total + len(level.counts), MOST_ITEM_SETS, "large item sets")
        return [self._merged(levels) for levels in by_size.values()]

    def _merged(self, by_label: dict[int, Level]) -> LabelledLevel:
        """In order of the first item, then of the class."""
        level = Level.joined(list(by_label.values()))
        labels = np.repeat(list(by_label), [len(each.counts) for each in by_label.values()])
        order = np.argsort(level.sets[:, 0], kind="stable")
        used, lines = np.unique(level.sets[order], return_inverse=True)
        bits = self.items.bits(used)
        step = max(1, _BATCH_CELLS // self.rows)
        covered = [row_counts(intersections(bits, lines[start : start + step])) for start in range(0, len(lines), step)]
        return LabelledLevel(level.take(order), labels[order], np.concatenate(covered))

    def rules(self, sets: list[LabelledLevel]) -> Rules:
        best, found = self.best(self._splits(sets))
        premises = sides_named(best.premises, [each.level for each in sets], self.items)
        return Rules(premises, self._classes.named(best.consequences[:, np.newaxis]), best.counts, self.rows, found)

    def _splits(self, sets: list[LabelledLevel]) -> Iterator[CandidateRules]:
        """Each set gives one rule, with its items as the premise and its class as the consequence."""
        start = 0
        for level, labels, covered in sets:
            counts = Counts(covered, self._classes.counts[labels], level.counts)
            yield CandidateRules(start + np.arange(len(labels)), labels, counts)
            start += len(labels)

    def text(self, sets: list[LabelledLevel], rules: Rules, cycles: list[Cycle]) -> str:
        scores = [f"conf:({figure})" for figure in all_two_decimals(self.metric.of(rules.counts, self.rows))]
        return self.report([(len(each.labels), self._listing(each)) for each in sets], rules, scores, cycles)

    def _listing(self, sets: LabelledLevel) -> Iterator[str]:
        figures = np.column_stack([sets.covered, sets.labels, sets.level.counts]).tolist()
        for names, (covered, label, count) in zip(self.items.named(sets.level.sets), figures, strict=True):
            yield f"{' '.join(names)} {covered}\n{label}  {count}"
