"""LinearRegression: predict a number as a weighted sum of the attributes."""

from dataclasses import dataclass
from enum import Enum

import numpy as np

from core.algorithms.classifiers.functions.least_squares import LeastSquares, Line
from core.algorithms.classifiers.functions.linear_model import LinearModel, Term, analysis_text, refuse_weights
from core.algorithms.filters.supervised.attribute.nominal_to_binary import NominalToBinary
from core.compat.arithmetic import ratio, totals
from core.compat.numbers import aligned
from core.dataset.attribute import Kind
from core.dataset.table import Dataset
from core.scheme.capabilities import ALL_BUT_STRINGS, Capabilities
from core.scheme.kinds.classifier import Classifier, Model
from core.scheme.kinds.filter import FittedFilter
from core.scheme.options import integer, real, switch, word_choice
from core.support import progress
from core.support.arrays import Floats
from core.support.errors import DataError, counted

_LARGEST_STANDARDIZED = 1.5
_MOST_COLUMNS = 5000


class Selection(Enum):
    NONE = "No attribute selection"
    M5 = "M5 method"
    GREEDY = "Greedy method"


class LinearRegression(Classifier):
    """Finds the weighted sum of the attributes that predicts a numeric class with the least squared error.

    A nominal attribute's labels are ranked by their mean class value, and become 0/1 columns such as
    "vendor=sperry,amdahl", which is 1 for either label. A missing value counts as its column's mean.

    By default, columns that add too little are then dropped, by Akaike's criterion. To get the coefficients of a
    textbook or a spreadsheet, choose "No attribute selection" and turn eliminateColinearAttributes off.
    """

    full_name = "weka.classifiers.functions.LinearRegression"
    capabilities = Capabilities(
        attributes=ALL_BUT_STRINGS, classes=frozenset({Kind.NUMERIC, Kind.DATE}), needs_rows=True, splits_labels=True
    )

    attribute_selection_method: Selection = word_choice(
        "-S",
        {"1": Selection.NONE, "0": Selection.M5, "2": Selection.GREEDY},
        Selection.M5,
        common=True,
        help="M5 tries dropping the weakest column, until that no longer pays. Greedy tries every column each time.",
    )
    eliminate_colinear_attributes: bool = switch(
        "-C", True, common=True, help="First drop columns whose huge coefficients suggest that they repeat others."
    )
    ridge: float = real("-R", 1e-8, least=0, common=True, help="Larger values pull the coefficients towards 0.")
    minimal: bool = switch("-minimal", help="Do not print the model.")
    output_additional_stats: bool = switch("-additional-stats", help="Add standard errors, t-statistics, R² and F.")
    use_qr_decomposition: bool = switch(
        "-use-qr", label="useQRDecomposition", inert=True, help="Pukeko has one way to solve for the coefficients."
    )
    num_decimal_places: int = integer("-num-decimal-places", 4, least=0, most=300, help="Decimals in the model.")

    def _learn(self, data: Dataset) -> Model:
        if self.output_additional_stats:
            refuse_weights(data)
        coding, coded = NominalToBinary().fit_and_apply(data.labelled())
        if len(coded.predictors) > _MOST_COLUMNS:
            raise DataError(
                f"LinearRegression takes up to {_MOST_COLUMNS} columns, and this data makes {len(coded.predictors)}: "
                "one for each number and nearly one for each label. Remove some attributes, such as names and IDs."
            )
        values = coded.block(coded.predictors)
        fillers = ratio(totals(np.nan_to_num(values) * coded.weights), totals(~np.isnan(values) * coded.weights), 0)
        problem = LeastSquares(_filled(values, fillers), coded.class_values, coded.weights, self.ridge)
        line = self.best_line(problem)
        names = tuple(coded.attributes[coded.predictors[column]].name for column in line.columns)
        return RegressionModel(data.header(), coding, fillers, line, names, self._text(problem, line, names, data))

    def best_line(self, problem: LeastSquares) -> Line:
        return self._selected(problem, self._without_colinear(problem))

    def _without_colinear(self, problem: LeastSquares) -> Line:
        line = problem.fit(np.flatnonzero(problem.deviations > 0))
        while self.eliminate_colinear_attributes:
            if not (sizes := problem.standardized(line)).max(initial=0) > _LARGEST_STANDARDIZED:
                break
            line = problem.fit(np.delete(line.columns, sizes.argmax()))
        return line

    def _selected(self, problem: LeastSquares, line: Line) -> Line:
        full_error, full_size = np.float64(problem.squared_error(line)), len(line.columns) + 1

        def akaike(candidate: Line) -> float:
            with np.errstate(all="ignore"):
                growth = problem.squared_error(candidate) / full_error
            return float(growth * (len(problem.targets) - full_size) + 2 * (len(candidate.columns) + 1))

        score = float(len(problem.targets) + full_size)
        while self.attribute_selection_method is not Selection.NONE and len(line.columns):
            weakest = [int(problem.standardized(line).argmin())]
            tried = weakest if self.attribute_selection_method is Selection.M5 else range(len(line.columns))
            smaller = [problem.fit(np.delete(line.columns, place)) for place in tried]
            scores = np.fmin(list(map(akaike, smaller)), np.inf)  # NaN counts as the worst
            if not scores.min() < score:
                break
            line, score = smaller[scores.argmin()], scores.min()
            progress.report(1 - len(line.columns) / full_size)
        return line

    def _text(self, problem: LeastSquares, line: Line, names: tuple[str, ...], data: Dataset) -> str:
        if len(problem.targets) == 1:
            return "Linear Regression: No model built yet."
        if self.minimal:
            return "Linear Regression: Model built."
        decimals = self.num_decimal_places
        terms = (f"{aligned(size, 12, decimals)} * {name}" for size, name in zip(line.coefficients, names, strict=True))
        text = f"\nLinear Regression Model\n\n{data.class_attribute.name} =\n\n" + " +\n".join(terms)
        text += f" +\n{aligned(line.intercept, 12, decimals)}"
        if self.output_additional_stats:
            coefficients = np.append(line.coefficients, line.intercept)
            values = problem.values[line.columns]
            text += analysis_text(names, values, problem.targets, coefficients, (decimals, decimals))
        return text


def _filled(values: Floats, fillers: Floats) -> Floats:
    return np.where(np.isnan(values), fillers[:, np.newaxis], values)


@dataclass(frozen=True, eq=False, repr=False)
class RegressionModel(LinearModel):
    coding: FittedFilter
    fillers: Floats
    """For each column, what stands in for a missing value."""
    line: Line
    names: tuple[str, ...]
    text: str

    def _columns(self, data: Dataset) -> Floats:
        coded = self.coding.apply(data)
        return coded.block(coded.predictors)

    def _distributions(self, data: Dataset) -> Floats:
        return self.line.at(_filled(self._columns(data), self.fillers))[:, np.newaxis]

    def terms(self, case: Dataset) -> tuple[list[Term], float]:
        given = self._columns(case)
        used = self.line.columns
        figures = self.line.coefficients, _filled(given, self.fillers)[used, 0], np.isnan(given[used, 0])
        return [Term(*each) for each in zip(self.names, *figures, strict=True)], self.line.intercept

    def size(self) -> str:
        return counted(len(self.names) + 1, "term")

    def __str__(self) -> str:
        return self.text
