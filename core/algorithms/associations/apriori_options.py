"""The options of Apriori, which both its searches read."""

from abc import ABC

import numpy as np

from core.algorithms.associations.search import (
    USUAL_SUPPORT,
    ItemSetAssociator,
    bought_label_option,
    metric_option,
    min_count_option,
)
from core.dataset.table import Dataset
from core.scheme.options import if_changed, integer, real, switch, text
from core.scheme.shapes.association_rules import Metric

OFF = -1


class AprioriOptions(ItemSetAssociator, ABC):
    output_item_sets: bool = switch("-I", common=True, help="List the large item sets too.")
    remove_all_missing_cols: bool = switch("-R", help="Leave out attributes whose values are all missing.")
    num_rules: int = integer("-N", 10, least=1, common=True, help="How many rules to find.")
    metric_type: Metric = metric_option()
    min_metric: float = real("-C", 0.9, common=True, help="The least that a rule may score on that metric.")
    delta: float = real("-D", 0.05, above=0, most=1, help="How far the minimum support falls in each cycle.")
    upper_bound_min_support: float = real(
        "-U", 1.0, least=0, most=1, help="Drop rules that more than this share of the rows hold."
    )
    lower_bound_min_support: float = real(
        "-M",
        USUAL_SUPPORT,
        least=0,
        most=1,
        common=True,
        help="The minimum support never falls below this share of the rows.",
    )
    significance_level: float = real(
        "-S", -1.0, least=OFF, most=1, help="Keep only rules that pass a chi-squared test at this level. -1: no test."
    )
    car: bool = switch("-A", common=True, help="Find class association rules: only those that conclude a class.")
    verbose: bool = switch("-V", inert=True, help="The working lists every cycle.")
    treat_zero_as_missing: bool = switch(
        "-Z", help='Make no item of an attribute\'s first label. For baskets, where it means "not bought".'
    )
    class_index: int = integer("-c", -1, least=OFF, help="For car: the class attribute's number. -1: the last.")
    separators: str = text(
        "-B",
        listed=if_changed,
        help='Two characters, such as ",;", to list the rules as a table: between fields, and items.',
    )
    min_count: int = min_count_option()
    bought_label: str = bought_label_option()

    def attributes_used(self, data: Dataset) -> list[int]:
        every = range(len(data.attributes))
        if not self.remove_all_missing_cols:
            return list(every)
        return [each for each in every if not (data.has_missing[each] and np.isnan(data.column(each)).all())] or [0]
