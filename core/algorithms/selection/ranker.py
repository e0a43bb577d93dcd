"""Ranker: attributes in the order of their own merits."""

from core.algorithms.selection import search_options as shared
from core.compat.sorting import weka_order
from core.dataset.table import Dataset
from core.scheme.kinds.selection import AttributeScorer, Found, Ranking, positions
from core.scheme.options import attribute_range


class Ranker(shared.StartSetSearch[AttributeScorer]):
    """Lists the attributes from the best to the worst, each judged on its own.

    It goes with the evaluators whose names end in AttributeEval. Every attribute is kept unless you set numToSelect
    or a threshold. Two attributes that say the same thing both rank high: to avoid that, use CfsSubsetEval.
    """

    full_name = "weka.attributeSelection.Ranker"
    needs_subsets = False

    start_set: str = attribute_range("-P", help="Attributes to leave out of the ranking.")
    threshold: float = shared.threshold()
    num_to_select: int = shared.num_to_select()

    def _search(self, scorer: AttributeScorer, data: Dataset) -> Found:
        ignored = self._listed(data)
        candidates, merits = positions(sorted(set(data.predictors) - set(ignored))), scorer.merits()
        order = candidates[weka_order(merits[candidates])[::-1]]
        count = shared.kept_count(merits[order], self.num_to_select, self.threshold)
        ignoring = f"\tIgnored attributes: {shared.start_text(ignored, data)}\n" if ignored else ""
        text = f"\tAttribute ranking.\n{ignoring}{shared.threshold_line(self.threshold)}"
        return Found(text, tuple(order[:count].tolist()), Ranking(order, merits[order]))
