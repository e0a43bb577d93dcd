"""Apriori's schedule of supports, its rules and its report."""

from abc import abstractmethod
from collections.abc import Iterable, Iterator
from statistics import NormalDist
from typing import Generic, TypeVar

from core.algorithms.associations.apriori_options import OFF, AprioriOptions
from core.algorithms.associations.item_sets import Level, Trace, large_item_sets
from core.algorithms.associations.items import Items, labelled, labels_of
from core.algorithms.associations.rules import CandidateRules, best_of, candidate_rules, chi_squared, rules_named
from core.algorithms.associations.search import Search, all_two_decimals, number_width, rule_lines, two_decimals
from core.dataset.table import Dataset
from core.scheme.kinds.associator import Cycle
from core.scheme.shapes.association_rules import Counts, Metric, Rules
from core.support.arrays import Mask

_Sets = TypeVar("_Sets")


class AprioriSearch(Search[_Sets], Generic[_Sets]):
    """The schedule and the report, which are the same with and without a class."""

    def __init__(self, scheme: AprioriOptions, items: Items, dropping: str = "") -> None:
        super().__init__(
            items,
            scheme.metric_type,
            scheme.min_metric,
            scheme.num_rules,
            scheme.lower_bound_min_support,
            scheme.min_count,
            scheme.bought_label,
            dropping,
        )
        self.scheme = scheme
        self.floor = scheme.lower_bound_min_support
        if self.floor * self.rows < 1:
            self.floor = 1 / self.rows

    @abstractmethod
    def item_sets(self, needed: int, traces: dict[str, Trace] | None = None) -> _Sets:
        """`traces` receives the trace of each level-wise search, under its class, or under "" if it has none."""

    def supports(self) -> Iterator[float]:
        support = max(1 - self.scheme.delta, self.floor)
        while True:
            yield support
            support = self._lowered(support)
            if self.floor - support >= 1e-6 or round(support * self.rows) < 1:
                return

    def _lowered(self, support: float) -> float:
        """The subtraction is repeated, since its drift decides some counts."""
        lower = support - self.scheme.delta
        return lower if lower > self.floor or support == self.floor else self.floor

    def rows_needed(self, support: float) -> int:
        return self._nearest_count(support)

    def _nearest_count(self, support: float) -> int:
        return int(support * self.rows + 0.5)

    def _printed_support(self, last: Cycle) -> float:
        """Weka works back from the support that would come next, and so overstates it just above the lower bound."""
        return last.support if self.min_count else self._lowered(last.support) + self.scheme.delta

    def advice(self, rules: Rules, last: Cycle) -> str:
        if (advice := super().advice(rules, last)) or abs(self._printed_support(last) - last.support) <= 0.005:
            return advice
        printed, used = two_decimals(self._printed_support(last)), two_decimals(last.support)
        return f"As Weka's does, the text gives a minimum support of {printed}. The last cycle really used {used}."

    def qualify(self, counts: Counts) -> Mask:
        is_rare_enough = counts.both <= self._nearest_count(self.scheme.upper_bound_min_support)
        return super().qualify(counts) & is_rare_enough

    def best(self, batches: Iterator[CandidateRules]) -> tuple[CandidateRules, int]:
        good = (batch.take(self.qualify(batch.counts)) for batch in batches)
        return best_of(good, self.wanted, lambda counts: [self.metric.of(counts, self.rows), counts.both])

    def report(
        self, levels: list[tuple[int, Iterator[str]]], rules: Rules, scores: list[str], cycles: list[Cycle]
    ) -> str:
        """`levels` has the number of sets of each size, and their lines."""
        if len(levels) < 2:
            return "\nNo large itemsets and rules found!\n"
        scheme = self.scheme
        support = self._printed_support(cycles[-1])
        lines = [
            "\nApriori\n=======\n",
            f"Minimum support: {two_decimals(support)} ({self._nearest_count(support)} instances)",
            f"Minimum metric <{self.metric.word}>: {two_decimals(self.min_metric)}",
        ]
        if scheme.significance_level != OFF:
            lines.append(f"Significance level: {two_decimals(scheme.significance_level)}")
        lines += [f"Number of cycles performed: {len(cycles)}", "\nGenerated sets of large itemsets:"]
        for size, (count, listing) in enumerate(levels, 1):
            lines.append(f"\nSize of set of large itemsets L({size}): {count}")
            if scheme.output_item_sets:
                lines += [f"\nLarge Itemsets L({size}):", *listing]
        lines.append("\nBest rules found:\n")
        most = max(1, rules.found) if self.min_count else self.wanted
        if len(scheme.separators) == 2:
            lines += self._rule_table(rules, most, *scheme.separators)
        else:
            lines += rule_lines(rules, scores, most, lambda items, count: f"{' '.join(items)} {count}", gap=4)
        return "\n".join(lines) + "\n"

    def _rule_table(self, rules: Rules, most: int, between_fields: str, between_items: str) -> list[str]:
        counts = rules.counts
        columns: dict[str, Iterable[object]] = {
            "Number": (f"{number:{number_width(most)}}" for number in range(1, len(rules.premises) + 1)),
            "Premise": map(between_items.join, rules.premises),
            "Premise Support": counts.premise.tolist(),
            "Consequence": map(between_items.join, rules.consequences),
            "Consequence Support": counts.both.tolist(),
        }
        for metric in [Metric.CONFIDENCE] if self.scheme.car else Metric:
            columns[metric.word.capitalize()] = all_two_decimals(values := metric.of(counts, self.rows))
            if metric is Metric.LEVERAGE:
                columns["LeverageT"] = map(int, (values * self.rows).tolist())
        return [",".join(columns), *(between_fields.join(map(str, row)) for row in zip(*columns.values(), strict=True))]


class RuleSearch(AprioriSearch[list[Level]]):
    remedies = 'You can remove attributes or, if their first labels mean "not bought", set treatZeroAsMissing.'

    def __init__(self, scheme: AprioriOptions, data: Dataset) -> None:
        attributes = scheme.attributes_used(data)
        if scheme.bought_label:
            members = labelled(data, attributes, scheme.bought_label)
        else:
            members = labels_of(data, attributes, first_label=int(scheme.treat_zero_as_missing))
        is_dropping = scheme.treat_zero_as_missing or scheme.bought_label
        super().__init__(scheme, Items(data, members), "treatZeroAsMissing" if is_dropping else "")

    def item_sets(self, needed: int, traces: dict[str, Trace] | None = None) -> list[Level]:
        return large_item_sets(self.items, needed, trace=None if traces is None else traces.setdefault("", []))

    def rules(self, sets: list[Level]) -> Rules:
        by_consequence = self.metric is Metric.CONFIDENCE and self.scheme.significance_level == OFF
        return rules_named(*self.best(candidate_rules(sets, by_consequence)), sets, self.items)

    def qualify(self, counts: Counts) -> Mask:
        good = super().qualify(counts)
        if self.scheme.significance_level != OFF:
            good &= chi_squared(counts, self.rows) >= critical_value(self.scheme.significance_level)
        return good

    def text(self, sets: list[Level], rules: Rules, cycles: list[Cycle]) -> str:
        levels = [(len(level.counts), self._listing(level)) for level in sets]
        scores = zip(*(self._scores(metric, rules) for metric in Metric), strict=True)
        return self.report(levels, rules, [" ".join(each) for each in scores], cycles)

    def _listing(self, level: Level) -> Iterator[str]:
        for names, count in zip(self.items.named(level.sets), level.counts.tolist(), strict=True):
            yield f"{' '.join(names)} {count}"

    def _scores(self, metric: Metric, rules: Rules) -> list[str]:
        values = metric.of(rules.counts, self.rows)
        texts = [f"{metric.short}:({figure})" for figure in all_two_decimals(values)]
        if metric is Metric.LEVERAGE:
            texts = [f"{text} [{int(rows)}]" for text, rows in zip(texts, (values * self.rows).tolist(), strict=True)]
        start = "<" if metric is Metric.CONFIDENCE else "< "
        return [f"{start}{text}>" for text in texts] if metric is self.metric else texts


def critical_value(level: float) -> float:
    """The chi-squared, with one degree of freedom, that chance exceeds with this probability."""
    return NormalDist().inv_cdf(max(level / 2, 1e-300)) ** 2
