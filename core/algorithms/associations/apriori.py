"""Apriori: association rules from item sets that are found level by level."""

from collections.abc import Mapping
from typing import Any

from core.algorithms.associations.apriori_options import OFF, AprioriOptions
from core.algorithms.associations.apriori_search import AprioriSearch, RuleSearch
from core.algorithms.associations.class_rules import ClassRuleSearch
from core.algorithms.associations.search import basket_problems
from core.dataset.table import Dataset
from core.scheme.capabilities import Problem
from core.scheme.option_types import Option
from core.scheme.shapes.association_rules import Metric
from core.support.errors import counted

_USUAL_MINIMUM = {Metric.CONFIDENCE: 0.9, Metric.LIFT: 1.1, Metric.LEVERAGE: 0.1, Metric.CONVICTION: 1.1}


class Apriori(AprioriOptions):
    """Finds rules such as "bread and butter, so milk", lowering the support until there are enough good ones.

    An item is an attribute with one of its labels. A set of items is large if enough rows hold them all, and each way
    to cut a large set in two is a possible rule. A missing value matches no item.

    After R. Agrawal and R. Srikant (1994), "Fast algorithms for mining association rules in large databases". Class
    association rules are after B. Liu, W. Hsu and Y. Ma (1998), "Integrating classification and association rule
    mining".
    """

    full_name = "weka.associations.Apriori"

    @classmethod
    def options(cls) -> tuple[Option, ...]:
        return AprioriOptions.options()

    @classmethod
    def implied(cls, chosen: Mapping[str, Any]) -> dict[str, Any]:
        return {"min_metric": _USUAL_MINIMUM[chosen["metric_type"]]} if "metric_type" in chosen else {}

    def conflict(self) -> str | None:
        if self.car and self.metric_type is not Metric.CONFIDENCE:
            return "Class association rules (car) are ranked by confidence. Set metricType to Confidence."
        if self.car and self.class_index == 0:
            return "classIndex counts from 1. For the last attribute, give -1."
        if self.significance_level != OFF and self.significance_level <= 0:
            return "significanceLevel must be above 0, as 0.05 is, or -1 for no test."
        return None

    def problems(self, data: Dataset) -> list[Problem]:
        if self.car and self.class_index > (count := len(self.attributes_used(data))):
            return [Problem(f"classIndex is {self.class_index}, but there are only {counted(count, 'attribute')}.")]
        return super().problems(data) or basket_problems(data, self.min_count, self.bought_label)

    def search(self, data: Dataset) -> AprioriSearch[Any]:
        return ClassRuleSearch(self, data) if self.car else RuleSearch(self, data)
