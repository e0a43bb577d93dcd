"""FPGrowth: association rules among the things in baskets."""

import math
from collections.abc import Iterator

import numpy as np

from core.algorithms.associations.fp_levels import frequent_levels
from core.algorithms.associations.item_sets import Level
from core.algorithms.associations.items import Item, Items, labelled
from core.algorithms.associations.rules import CandidateRules, best_of, candidate_rules, rules_named
from core.algorithms.associations.search import (
    ALL_RULES,
    USUAL_SUPPORT,
    ItemSetAssociator,
    Search,
    all_two_decimals,
    basket_problems,
    bought_label_option,
    metric_option,
    min_count_option,
    rule_lines,
)
from core.dataset.table import Dataset
from core.scheme.capabilities import Problem
from core.scheme.kinds.associator import Cycle
from core.scheme.options import integer, real, switch, text
from core.scheme.shapes.association_rules import Counts, Metric, Rules
from core.support.arrays import Mask


class FPGrowth(ItemSetAssociator):
    """Finds rules among the things in baskets. Each attribute says whether one thing is there.

    An attribute has one label or two, and gives just one item, so no rule is about what a basket lacks.

    After J. Han, J. Pei and Y. Yin (2000), "Mining frequent patterns without candidate generation". The rows are packed
    into a tree, in which those that share their commonest items share a path. The frequent item sets are read from that
    tree, an item at a time. They are the same sets that Apriori would find.
    """

    full_name = "weka.associations.FPGrowth"
    most_labels = 2

    positive_index: int = integer(
        "-P", 2, least=1, most=2, common=True, help="Which of two labels means that the thing is there."
    )
    max_number_of_items: int = integer("-I", -1, least=-1, help="The most items in a rule. -1: no limit.")
    num_rules_to_find: int = integer("-N", 10, least=1, common=True, help="How many rules to find.")
    metric_type: Metric = metric_option()
    min_metric: float = real("-C", 0.9, common=True, help="The least that a rule may score on that metric.")
    delta: float = real(
        "-D", 0.05, above=0, help="How far the minimum support falls in each cycle. Above 1, it is a number of rows."
    )
    upper_bound_min_support: float = real(
        "-U", 1.0, least=0, help="Drop rules with more support than this. Above 1, it is a number of rows."
    )
    lower_bound_min_support: float = real(
        "-M", USUAL_SUPPORT, least=0, common=True, help="The lowest minimum support. Above 1, it is a number of rows."
    )
    find_all_rules_for_support_level: bool = switch(
        "-S", common=True, help="List every rule at the lowest minimum support, however many there are."
    )
    transactions_must_contain: str = text(
        "-transactions", help="Attribute names, with commas. As in Weka, the report names them, but all rows are used."
    )
    rules_must_contain: str = text("-rules", help="Keep only rules with all these attributes: names, with commas.")
    use_or: bool = switch("-use-or", label="useORForMustContainList", help="Any one of those attributes is enough.")
    min_count: int = min_count_option()
    bought_label: str = bought_label_option()

    def problems(self, data: Dataset) -> list[Problem]:
        return super().problems(data) or basket_problems(data, self.min_count, self.bought_label)

    def search(self, data: Dataset) -> "BasketSearch":
        return BasketSearch(self, data)


class _BasketItems(Items):
    def rows_with(self, item: Item) -> Mask:
        return _present(self.data, item.attribute, item.label)


def _present(data: Dataset, attribute: int, label: int) -> Mask:
    """As in Weka, whatever a sparse row lists is there, even as a missing value."""
    values = data.column(attribute)
    return np.asarray(np.where(data.sparse_rows, values != 0, values == label))


def _basket_items(data: Dataset, positive: int, bought_label: str) -> Items:
    """By falling frequency; ties by name, in the reverse of Java's string order."""
    if bought_label:
        members = labelled(data, range(len(data.attributes)), bought_label)
    else:
        labels = {at: min(positive, len(each.labels)) - 1 for at, each in enumerate(data.attributes) if each.labels}
        members = [Item(index, label, int(_present(data, index, label).sum())) for index, label in labels.items()]
    members.sort(key=lambda item: (item.rows, data.attributes[item.attribute].name.encode("utf-16-be")), reverse=True)
    return Items(data, members) if bought_label else _BasketItems(data, members)


class BasketSearch(Search[list[Level]]):
    remedies = "You can remove attributes, or set maxNumberOfItems."

    def __init__(self, scheme: FPGrowth, data: Dataset) -> None:
        wanted = ALL_RULES if scheme.find_all_rules_for_support_level else scheme.num_rules_to_find
        items = _basket_items(data, scheme.positive_index, scheme.bought_label)
        floor = scheme.lower_bound_min_support
        super().__init__(
            items,
            scheme.metric_type,
            scheme.min_metric,
            wanted,
            floor / len(data) if floor > 1 else floor,
            scheme.min_count,
            scheme.bought_label,
            "positiveIndex",
        )
        self.scheme = scheme
        self.most_items = max(scheme.max_number_of_items, 0)

    def _share(self, option: float) -> float:
        return option / self.rows if option > 1 else option

    def _count(self, option: float) -> int:
        return int(option) if option > 1 else math.ceil(option * self.rows)

    def supports(self) -> Iterator[float]:
        floor, delta = self._share(self.scheme.lower_bound_min_support), self._share(self.scheme.delta)
        if self.scheme.find_all_rules_for_support_level:
            yield floor
            return
        yield (support := 1.0)
        while (support := support - delta) >= floor:
            yield support
        if support + delta > floor:
            yield floor

    def rows_needed(self, support: float) -> int:
        return math.ceil(support * self.rows)

    def item_sets(self, needed: int) -> list[Level]:
        return frequent_levels(self.items, needed, self.most_items)

    def rules(self, sets: list[Level]) -> Rules:
        best = best_of(self._qualifying(sets), self.wanted, lambda counts: [self.metric.of(counts, self.rows)])
        return rules_named(*best, sets, self.items)

    def qualify(self, counts: Counts) -> Mask:
        least = self.min_count or self._count(self.scheme.lower_bound_min_support)
        most = self._count(self.scheme.upper_bound_min_support)
        return super().qualify(counts) & (least <= counts.both) & (counts.both <= most)

    def _qualifying(self, sets: list[Level]) -> Iterator[CandidateRules]:
        required = self._required()
        held = np.concatenate([np.empty(0), *(required[level.sets].sum(axis=1) for level in sets)])
        enough = min(required.sum(), 1) if self.scheme.use_or else required.sum()
        for batch in candidate_rules(sets, by_consequence=False):
            good = batch.take(self.qualify(batch.counts))
            yield good.take(held[good.premises] + held[good.consequences] >= enough)

    def _required(self) -> Mask:
        """The items that rules must contain."""
        names = {name.strip() for name in self.scheme.rules_must_contain.split(",")}
        attributes = self.items.data.attributes
        return np.array([attributes[item.attribute].name in names for item in self.items.members], dtype=bool)

    def text(self, sets: list[Level], rules: Rules, cycles: list[Cycle]) -> str:
        scheme = self.scheme
        shown = len(rules.premises)
        if not shown:
            return "No rules found!"
        top = f" (displaying top {shown})" if self.wanted != ALL_RULES else ""
        lines = [f"FPGrowth found {rules.found} rules{top}"]
        limits = {
            "Using only transactions": scheme.transactions_must_contain,
            "Showing only rules": scheme.rules_must_contain,
        }
        if notes := [f"{what} that contain: {names}" for what, names in limits.items() if names]:
            lines += ["", *notes]
        lines.append("")
        scores = map("".join, zip(*(self._scores(metric, rules) for metric in Metric), strict=True))
        most = shown if self.min_count else min(shown, scheme.num_rules_to_find)
        lines += rule_lines(rules, scores, most, lambda items, count: f"[{', '.join(items)}]: {count}", gap=3)
        return "\n".join(lines) + "\n"

    def _scores(self, metric: Metric, rules: Rules) -> list[str]:
        start, end = (f"<{metric.short}:(", ")> ") if metric is self.metric else (f"{metric.short}:(", ") ")
        return [start + figure + end for figure in all_two_decimals(metric.of(rules.counts, self.rows))]
