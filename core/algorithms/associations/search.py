"""What Apriori and FPGrowth share: lower the support, cycle by cycle, until there are enough rules."""

import math
from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from functools import lru_cache
from itertools import compress, islice
from typing import ClassVar, Generic, TypeVar

import numpy as np

from core.algorithms.associations.item_sets import Trace
from core.algorithms.associations.items import Items
from core.algorithms.associations.limits import MOST_CYCLES, MOST_RULES, SearchTooLarge
from core.compat.numbers import rounded
from core.dataset.table import Dataset
from core.scheme.kinds.associator import Associations, Associator, Cycle
from core.scheme.options import word_choice
from core.scheme.shapes.association_rules import Counts, Metric, Rules, Side
from core.support import progress
from core.support.arrays import Floats, Mask
from core.support.errors import DataError, OptionError, counted, listed

_Sets = TypeVar("_Sets")
_NEARLY_ALL = 0.9  # of the rows


@lru_cache(maxsize=10_000)  # long lists of rules repeat the same few figures
def two_decimals(value: float) -> str:
    return rounded(value + 0.0, 2)


def all_two_decimals(values: Floats) -> list[str]:
    """Only values near a half, or near 0 from below, need Weka's slow way of rounding."""
    is_borderline = (abs(values * 100 % 1 - 0.5) < 1e-4) | ((values < 0) & (values > -0.01))
    return list(map(two_decimals, np.where(is_borderline, values, values.round(2)).tolist()))


def metric_option() -> Metric:
    words = {str(number): metric for number, metric in enumerate(Metric)}
    return word_choice("-T", words, Metric.CONFIDENCE, common=True, help="What rules are ranked by.")


def number_width(most: int) -> int:
    return int(math.log(most) / math.log(10) + 1)  # this logarithm of 1000 is just under 3, as Weka's is


def rule_lines(rules: Rules, scores: Iterable[str], most: int, side: Callable[[Side, int], str], gap: int) -> list[str]:
    """The rules, with room for numbers up to `most`. `side` writes a premise or a consequence with its count."""
    width = number_width(most)
    premises = map(side, rules.premises, rules.counts.premise.tolist())
    consequences = map(side, rules.consequences, rules.counts.both.tolist())
    parts = enumerate(zip(premises, consequences, scores, strict=True), 1)
    return [f"{number:{width}}. {left} ==> {right}{' ' * gap}{score}" for number, (left, right, score) in parts]


class LevelWiseAssociator(Associator, ABC):
    @abstractmethod
    def search(self, data: Dataset) -> "Search[object]": ...

    def _learn(self, data: Dataset) -> Associations:
        return self.search(data).run()


@dataclass(eq=False)
class Search(ABC, Generic[_Sets]):
    """One associator's search for rules in one table."""

    remedies: ClassVar[str]
    """Advice on how to get fewer item sets, for when the search is too large."""

    items: Items
    metric: Metric
    min_metric: float
    wanted: int
    """The cycles end once there are this many rules."""

    def __post_init__(self) -> None:
        self.rows = len(self.items.data)

    @abstractmethod
    def supports(self) -> Iterator[float]:
        """The minimum support of each cycle, for as long as there are too few rules."""

    @abstractmethod
    def rows_needed(self, support: float) -> int: ...

    @abstractmethod
    def item_sets(self, needed: int, traces: dict[str, Trace] | None = None) -> _Sets:
        """`traces` receives the trace of each level-wise search, under its class, or under "" if it has none."""

    @abstractmethod
    def rules(self, sets: _Sets) -> Rules: ...

    @abstractmethod
    def text(self, sets: _Sets, rules: Rules, cycles: list[Cycle]) -> str: ...

    def qualify(self, counts: Counts) -> Mask:
        """Which rules are good enough."""
        return self.metric.of(counts, self.rows) >= self.min_metric

    def run(self) -> Associations:
        supports = list(islice(self.supports(), MOST_CYCLES + 1))
        cycles: list[Cycle] = []
        for support in supports:
            if len(cycles) == MOST_CYCLES:
                raise OptionError(f"delta is so small that {MOST_CYCLES:,} cycles were not enough. Make it larger.")
            needed = max(1, self.rows_needed(support))
            if not cycles or needed != cycles[-1].needed:
                done = len(cycles) / len(supports)
                with progress.stage(done, done, f"Minimum support {rounded(support, 4)}"):
                    try:
                        rules = self.rules(sets := self.item_sets(needed))
                    except SearchTooLarge as error:
                        raise DataError(self._refusal(error, Cycle(support, needed, 0), cycles)) from None
            cycles.append(Cycle(support, needed, rules.found))
            if rules.found >= self.wanted:
                break
        advice = self.advice(rules, cycles[-1])
        return Associations(self.text(sets, rules, cycles), rules.table(), tuple(cycles), advice)

    def advice(self, rules: Rules, last: Cycle) -> str:
        if rules.found >= self.wanted or (rules.found and self.wanted > MOST_RULES):  # then all were asked for
            return ""
        some = f"Only {counted(rules.found, 'rule has', 'rules have')}" if rules.found else "No rule has"
        least = f"a {self.metric.word} of at least {rounded(self.min_metric, 4)}"
        support = f"a support of at least {rounded(last.support, 4)} ({counted(last.needed, 'row')})"
        options = "minMetric or lowerBoundMinSupport" if last.needed > 1 else "minMetric"
        return f"{some} {least} and {support}. For more, lower {options}."

    def _refusal(self, error: SearchTooLarge, cycle: Cycle, done: list[Cycle]) -> str:
        parts = [f"At a minimum support of {rounded(cycle.support, 4)} ({counted(cycle.needed, 'row')}), {error}."]
        is_common = self.items.counts >= _NEARLY_ALL * self.rows
        if is_common.any():
            common = listed(list(compress(self.items.names, is_common)), 3)
            parts.append(f"Nearly every row has {common}, and each such item doubles the number of item sets.")
        if done:
            support = rounded(done[-1].support, 4)
            rules = counted(done[-1].rules, "rule")
            parts.append(f"The cycle before, at {support}, gave {rules}: stop there with lowerBoundMinSupport.")
            parts.append("A lower minMetric, or asking for fewer rules, also ends the search sooner.")
        elif cycle.support < _NEARLY_ALL:
            parts.append("Raise lowerBoundMinSupport.")
        return " ".join([*parts, self.remedies])
