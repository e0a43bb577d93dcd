"""What Apriori and FPGrowth share: lower the support, cycle by cycle, until there are enough rules."""

import math
from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from functools import lru_cache
from itertools import compress, islice
from typing import Any, ClassVar, Generic, TypeVar

import numpy as np

from core.algorithms.associations.bought import bought_problems, dropped_label
from core.algorithms.associations.items import Items
from core.algorithms.associations.limits import MOST_CYCLES, MOST_RULES, SearchTooLarge
from core.compat.numbers import rounded
from core.dataset.table import Dataset
from core.scheme.capabilities import Problem
from core.scheme.kinds.associator import Associations, Associator, Cycle
from core.scheme.options import if_changed, integer, text, word_choice
from core.scheme.shapes.association_rules import Counts, Metric, Rules, Side
from core.support import progress
from core.support.arrays import Floats, Mask
from core.support.errors import DataError, OptionError, counted, listed

_Sets = TypeVar("_Sets")
_NEARLY_ALL = 0.9  # of the rows
ALL_RULES = 2**62
USUAL_SUPPORT = 0.1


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


def min_count_option() -> int:
    about = "Pukeko's own: list every rule that at least this many rows hold, in one cycle. 0: lower the support."
    return integer("-min-count", 0, least=0, common=True, listed=if_changed, help=about)


def bought_label_option() -> str:
    about = "Pukeko's own: the label that means bought, such as yes. No other label then makes an item."
    return text("-bought", common=True, listed=if_changed, help=about)


def basket_problems(data: Dataset, min_count: int, bought_label: str) -> list[Problem]:
    if min_count > len(data):
        return [Problem(f"minCount is {min_count}, but the data has only {counted(len(data), 'row')}.")]
    return bought_problems(data, bought_label)


def number_width(most: int) -> int:
    return int(math.log(most) / math.log(10) + 1)  # this logarithm of 1000 is just under 3, as Weka's is


def rule_lines(rules: Rules, scores: Iterable[str], most: int, side: Callable[[Side, int], str], gap: int) -> list[str]:
    """The rules, with room for numbers up to `most`. `side` writes a premise or a consequence with its count."""
    width = number_width(most)
    premises = map(side, rules.premises, rules.counts.premise.tolist())
    consequences = map(side, rules.consequences, rules.counts.both.tolist())
    parts = enumerate(zip(premises, consequences, scores, strict=True), 1)
    return [f"{number:{width}}. {left} ==> {right}{' ' * gap}{score}" for number, (left, right, score) in parts]


class ItemSetAssociator(Associator, ABC):
    @abstractmethod
    def search(self, data: Dataset) -> "Search[Any]": ...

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
    typed_support: float
    """lowerBoundMinSupport, as a share of the rows."""
    min_count: int
    """If not 0, there is one cycle, in which a large set needs this many rows, and all its rules are wanted."""
    bought_label: str
    dropping: str = ""
    """The option that leaves labels out by their position, if one does."""

    def __post_init__(self) -> None:
        self.rows = len(self.items.data)
        if self.min_count:
            self.wanted = ALL_RULES

    @property
    def typed_count(self) -> int:
        """The fewest rows that have the typed support, as a textbook counts them."""
        return min(max(1, math.ceil(round(self.typed_support * self.rows, 9))), self.rows)

    @abstractmethod
    def supports(self) -> Iterator[float]:
        """The minimum support of each cycle, for as long as there are too few rules."""

    @abstractmethod
    def rows_needed(self, support: float) -> int: ...

    @abstractmethod
    def item_sets(self, needed: int) -> _Sets: ...

    @abstractmethod
    def rules(self, sets: _Sets) -> Rules: ...

    @abstractmethod
    def text(self, sets: _Sets, rules: Rules, cycles: list[Cycle]) -> str: ...

    def qualify(self, counts: Counts) -> Mask:
        """Which rules are good enough."""
        return self.metric.of(counts, self.rows) >= self.min_metric

    def run(self) -> Associations:
        supports = [self.min_count / self.rows] if self.min_count else list(islice(self.supports(), MOST_CYCLES + 1))
        cycles: list[Cycle] = []
        for support in supports:
            if len(cycles) == MOST_CYCLES:
                raise OptionError(f"delta is so small that {MOST_CYCLES:,} cycles were not enough. Make it larger.")
            needed = self.min_count or max(1, self.rows_needed(support))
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
        stop = self.early_stop(cycles[-1]) if self.typed_support != USUAL_SUPPORT else ""
        advice = " ".join(filter(None, [self.label_warning(), stop, self.advice(rules, cycles[-1])]))
        return Associations(self.text(sets, rules, cycles), rules.table(), tuple(cycles), advice)

    def label_warning(self) -> str:
        """What to say if items that were probably wanted are left out."""
        if self.bought_label:
            lacking = [each.name for each in self.items.data.attributes if self.bought_label not in each.labels]
            if lacking and self.dropping:
                return f"Without the label '{self.bought_label}', no item comes from {listed(lacking, 4)}."
        elif self.dropping:
            label, attributes = dropped_label(self.items)
            if label:
                return (
                    f"{self.dropping} drops the label '{label}' of {attributes}, so no rule has it. "
                    f"If it means bought, set boughtLabel (-bought {label})."
                )
        return ""

    def early_stop(self, last: Cycle) -> str:
        """What to say if there were enough rules before the support fell to its lower bound."""
        if last.rules < self.wanted or last.needed <= self.typed_count:
            return ""
        return (
            f"The search stopped at a support of {rounded(last.support, 4)} ({counted(last.needed, 'row')}), where "
            f"it had the {counted(self.wanted, 'rule')} asked for: {rounded(self.typed_support, 4)} is only its lower "
            f"bound. For every rule at that support, set minCount (-min-count {self.typed_count})."
        )

    @property
    def _support_option(self) -> str:
        return "minCount" if self.min_count else "lowerBoundMinSupport"

    def advice(self, rules: Rules, last: Cycle) -> str:
        if rules.found >= self.wanted or (rules.found and self.wanted > MOST_RULES):  # then all were asked for
            return ""
        some = f"Only {counted(rules.found, 'rule has', 'rules have')}" if rules.found else "No rule has"
        least = f"a {self.metric.word} of at least {rounded(self.min_metric, 4)}"
        support = f"a support of at least {rounded(last.support, 4)} ({counted(last.needed, 'row')})"
        options = f"minMetric or {self._support_option}" if last.needed > 1 else "minMetric"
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
            parts.append(f"Raise {self._support_option}.")
        return " ".join([*parts, self.remedies])
