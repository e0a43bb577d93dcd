"""AttributeSelection: selection as a step of preprocessing."""

from core.algorithms.selection.best_first import BestFirst
from core.algorithms.selection.cfs import CfsSubsetEval
from core.dataset.table import Dataset
from core.evaluation.selection import obstacles, select
from core.scheme.capabilities import ALL_BUT_STRINGS, Capabilities, Problem
from core.scheme.kinds.filter import Conversion, Filter
from core.scheme.kinds.selection import Evaluator, Search, Transformer
from core.scheme.options import nested


def evaluator_option() -> Evaluator:
    return nested("-E", CfsSubsetEval(), base=Evaluator, common=True, help="Gives attributes or subsets a merit.")


def search_option() -> Search:
    return nested("-S", BestFirst(), base=Search, common=True, help="Chooses attributes by those merits.")


class AttributeSelection(Filter):
    """Keeps the attributes that an evaluator and a search select, and then the class.

    With Ranker they come best first, and all are kept unless you set its numToSelect or threshold. With
    PrincipalComponents as the evaluator, they are its components.

    The choice depends on the class, so applying this filter before a cross-validation makes the score too good. Use
    AttributeSelectedClassifier for that.
    """

    full_name = "weka.filters.supervised.attribute.AttributeSelection"
    capabilities = Capabilities(classes=ALL_BUT_STRINGS, attribute_weights=True)

    evaluator: Evaluator = evaluator_option()
    search: Search = search_option()

    @property
    def is_supervised(self) -> bool:
        return not isinstance(self.evaluator, Transformer)

    def problems(self, data: Dataset) -> list[Problem]:
        return obstacles(self.evaluator, self.search, data)

    def _learn(self, data: Dataset) -> Conversion:
        return select(self.evaluator, self.search, data).reduction
