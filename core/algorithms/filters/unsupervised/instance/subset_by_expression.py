"""SubsetByExpression: keep the rows that pass a test."""

from functools import partial

from core.algorithms.filters.expression_syntax import Expression, parse_expression
from core.algorithms.filters.expression_values import holds
from core.dataset.table import Dataset
from core.scheme.capabilities import Capabilities
from core.scheme.kinds.filter import Conversion, Filter, unchanged
from core.scheme.options import switch, text
from core.support.storable import storable

_EVERY_ROW = "true"


class SubsetByExpression(Filter):
    """Keeps the rows for which a test is true, and removes the others.

    Attributes go by number, as in (ATT2 > 70) and (CLASS is 'yes'). Compare numbers with = < <= > >=, and labels
    with the word is. Join tests with and, or and not. The rest of the language is that of AddExpression.

    Any comparison with a missing number is false. So ATT2 > 70 removes such a row, while not (ATT2 <= 70) keeps it.
    To ask outright, write ismissing(ATT2).
    """

    full_name = "weka.filters.unsupervised.instance.SubsetByExpression"
    capabilities = Capabilities(attribute_weights=True)

    expression: str = text("-E", _EVERY_ROW, common=True, help="The test. The attributes are ATT1, ATT2 and so on.")
    filter_after_first_batch: bool = switch("-F", help="Remove rows from later data too, such as a test set.")

    def __post_init__(self) -> None:
        super().__post_init__()
        object.__setattr__(self, "expression", self.expression or _EVERY_ROW)
        parse_expression(self.expression)  # so that a syntax error shows as soon as it is typed

    def _learn(self, data: Dataset) -> Conversion:
        test = parse_expression(self.expression)
        holds(test, data.header())  # a wrong name or type is refused now, not when data is converted
        return partial(_passing, test) if self.filter_after_first_batch else unchanged

    def _convert_first(self, conversion: Conversion, data: Dataset) -> Dataset:
        return _passing(parse_expression(self.expression), data)


@storable("rows that pass")
def _passing(test: Expression, data: Dataset) -> Dataset:
    return data.take(holds(test, data))
