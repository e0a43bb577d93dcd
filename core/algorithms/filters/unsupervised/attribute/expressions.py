"""Filters that work out values from a formula."""

from functools import partial

import numpy as np

from core.algorithms.filters import shared_options as shared
from core.algorithms.filters.by_column import numeric_in_range
from core.algorithms.filters.expression_syntax import Expression, parse_expression
from core.algorithms.filters.expression_values import evaluate
from core.compat.arithmetic import total
from core.dataset.attribute import Attribute
from core.dataset.summary import known_values, spread_of
from core.dataset.table import Column, Dataset
from core.scheme.capabilities import Capabilities
from core.scheme.kinds.filter import Conversion, Filter
from core.scheme.options import attribute_range, switch, text
from core.support.storable import storable

_NO_NAME = "expression"


class _ExpressionFilter(Filter):
    capabilities = Capabilities(attribute_weights=True)

    expression: str

    def __post_init__(self) -> None:
        super().__post_init__()
        parse_expression(self.expression)  # so that a syntax error shows as soon as it is typed


class AddExpression(_ExpressionFilter):
    """Adds a numeric attribute that is worked out from the others.

    Attributes go by number, so a1 / a2^2 divides the first by the square of the second. Nominal attributes are
    texts, as in ifelse(a3 is 'yes', 1, 0). The result is missing where a missing value was needed.

    The operators are + - * / ^ < <= > >= = is regexp and or not. The functions are abs, sqrt, log, exp, sin, cos,
    tan, rint, floor, ceil, pow(x, y), ifelse(test, x, y) and ismissing(a1).
    """

    full_name = "weka.filters.unsupervised.attribute.AddExpression"

    expression: str = text("-E", "a1^2", common=True, help="The formula. The attributes are a1, a2 and so on.")
    name: str = text("-N", _NO_NAME, common=True, help="The new attribute's name. Unless changed, it is the formula.")

    def _learn(self, data: Dataset) -> Conversion:
        name = self.expression if self.name in (_NO_NAME, "") else self.name
        return partial(_with_result, Attribute(name), parse_expression(self.expression))


@storable("add expression")
def _with_result(attribute: Attribute, expression: Expression, data: Dataset) -> Dataset:
    return data.with_inserted(len(data.attributes), [(attribute, evaluate(expression, data))])


class MathExpression(_ExpressionFilter):
    """Replaces every numeric value by the result of a formula.

    In the formula, A is the value. MIN, MAX, MEAN, SD, COUNT, SUM and SUMSQUARED describe its attribute in the
    training data. So log(A + 1) shrinks large values, and (A - MEAN) / SD standardizes. The rest of the language is
    that of AddExpression. A result that is undefined or infinite becomes missing.

    The range lists the attributes to skip. To convert only a few, list them and turn invertSelection on.
    """

    full_name = "weka.filters.unsupervised.attribute.MathExpression"

    expression: str = text("-E", "(A-MIN)/(MAX-MIN)", common=True, help="The formula. A is the value to replace.")
    invert_selection: bool = switch("-V", common=True, help="Convert only the listed attributes.")
    ignore_range: str = attribute_range("-R", common=True, help="The attributes to leave as they are.")
    ignore_class: bool = shared.ignore_class()

    def _learn(self, data: Dataset) -> Conversion:
        chosen = numeric_in_range(data, self.ignore_range, not self.invert_selection, with_class=self.ignore_class)
        statistics = {index: _statistics(data, index) for index in chosen}
        return partial(_recomputed, parse_expression(self.expression), statistics)


def _statistics(data: Dataset, index: int) -> dict[str, float]:
    values, weights = known_values(data, index)
    spread = spread_of(values, weights)
    is_constant = spread.minimum == spread.maximum  # rounding must not give such an attribute a deviation
    with np.errstate(all="ignore"):
        return {
            "MIN": spread.minimum,
            "MAX": spread.maximum,
            "MEAN": spread.minimum if is_constant else spread.mean,
            "SD": spread.deviation * (not is_constant),
            "COUNT": total(weights),
            "SUM": total(values * weights),
            "SUMSQUARED": total(values * weights * values),
        }


@storable("math expression")
def _recomputed(expression: Expression, statistics: dict[int, dict[str, float]], data: Dataset) -> Dataset:
    def converted(index: int) -> list[Column]:
        values = data.column(index)
        results = evaluate(expression, data, {"A": values, **statistics[index]})
        return [(data.attributes[index], np.where(np.isfinite(results) & ~np.isnan(values), results, np.nan))]

    return data.with_replaced(statistics, converted)
