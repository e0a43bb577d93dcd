"""From the matrix to the components, and from a row to its scores. The evaluator's working uses the same parts."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from core.algorithms.filters.unsupervised.attribute.principal_components import Analysis, PrincipalComponents
from core.algorithms.filters.working_parts import MOST_LINES, added, first_lines, operand, row_by_row, series
from core.dataset.table import Dataset
from core.documents.blocks import Document, Equation, Figure, Heading, Paragraph, Table
from core.documents.maths import Fraction, amount, figure
from core.explain.hooks import StepWorking, step_working
from core.figures.charts import Chart, Series, Style
from core.figures.colours import class_colour
from core.support.arrays import Floats
from core.support.errors import counted, shortened

_MOST_COLUMNS = 6
_MOST_SCORES = 3


@step_working.register
def _working(scheme: PrincipalComponents, data: Dataset) -> StepWorking:
    writer = _Writer(scheme, data)
    return row_by_row(data, "components", "The components", writer.components, writer.scores)


@dataclass(eq=False)
class _Writer:
    scheme: PrincipalComponents
    data: Dataset

    @cached_property
    def analysis(self) -> Analysis:
        return self.scheme.analysis(self.data)

    @cached_property
    def names(self) -> list[str]:
        inputs = self.analysis.inputs
        return [shortened(inputs.attributes[index].name, 20) for index in inputs.predictors]

    def components(self) -> Document:
        directions = self.analysis.projection.directions
        headings = [f"Component {each + 1}" for each in range(len(directions))]
        return [
            Heading(f"{counted(len(directions), 'component')} from {counted(len(self.names), 'attribute')}"),
            Paragraph(
                "First, missing values are filled in, labels become 0/1 attributes, and constant attributes and the "
                f"class are left out. Then each value becomes z = {_scaling(self.scheme.center_data)}."
            ),
            *self._matrix(),
            *self._eigenvalues(),
            Heading("The eigenvectors", 3),
            Paragraph("Each has length 1, and means the same with all its signs reversed."),
            *self._by_attribute(headings, directions.T),
        ]

    def scores(self, row: int) -> Document:
        count = len(self.analysis.projection.directions)
        document: Document = [Heading(f"The scores of row {self.data.row_name(row)}")]
        for index in range(min(count, _MOST_SCORES)):
            document.append(Heading(f"Component {index + 1}", 3))
            document += score_working(self.analysis, self.data, row, index, self.scheme.center_data)
        if count > _MOST_SCORES:
            document.append(Paragraph(f"These are the first {_MOST_SCORES} of {count} components.", aside=True))
        return document

    def _matrix(self) -> Document:
        name = "covariance" if self.scheme.center_data else "correlation"
        other = min(1, len(self.names) - 1)
        scaled = self.analysis.projection.prepared(self.data)
        first, second = (scaled.column(scaled.predictors[each]) for each in (0, other))
        products = series(len(scaled), lambda row: f"{operand(first[row])} × {operand(second[row])}")
        return [
            Heading(f"The {name} matrix", 3),
            Paragraph(f"For {self.names[0]} and {self.names[other]}:"),
            Equation(
                name.capitalize(),
                Fraction("Σ z of one × z of the other", "rows − 1"),
                Fraction(products, f"{len(scaled)} − 1"),
                figure(self.analysis.covariances[0, other]),
            ),
            *self._by_attribute(self.names, self.analysis.covariances),
        ]

    def _eigenvalues(self) -> Document:
        variances = self.analysis.variances
        shares = variances / variances.sum()
        covered = shares.cumsum()
        kept = len(self.analysis.projection.directions)

        def line(index: int) -> list[str]:
            figures = (figure(each[index]) for each in (variances, shares, covered))
            return [str(index + 1), *figures, "kept" if index < kept else "dropped"]

        reason = f"Components are kept until they cover {self.scheme.variance_covered:g} (varianceCovered, -R)"
        if kept == self.scheme.maximum_attributes:
            reason += f", or there are {kept} (maximumAttributes, -M)"
        return [
            Heading("The eigenvalues", 3),
            Paragraph("Each component is an eigenvector of that matrix. Its eigenvalue is the variance of its scores."),
            proportion(self.analysis, 0),
            *first_lines(["Component", "Eigenvalue", "Proportion", "Cumulative", "Verdict"], len(variances), line),
            scree_plot(self.analysis, f"{reason}."),
        ]

    def _by_attribute(self, headings: list[str], table: Floats) -> Document:
        document = first_lines(
            ["Attribute", *headings[:_MOST_COLUMNS]],
            len(table),
            lambda index: [self.names[index], *map(figure, table[index, :_MOST_COLUMNS])],
        )
        if len(headings) > _MOST_COLUMNS:
            document.append(Paragraph(f"The table has {_MOST_COLUMNS} of the {len(headings)} columns.", aside=True))
        return document


def proportion(analysis: Analysis, index: int) -> Equation:
    variance, whole = analysis.variances[index], analysis.variances.sum()
    numbers = Fraction(figure(variance), figure(whole))
    return Equation("Proportion", Fraction("eigenvalue", "Σ eigenvalues"), numbers, figure(variance / whole))


def score_working(analysis: Analysis, data: Dataset, row: int, index: int, is_only_centred: bool) -> Document:
    """The score of one row of the analysed data on one component."""
    inputs = analysis.inputs
    raw = predictors_of(inputs, row)
    scaled = predictors_of(analysis.projection.prepared(data.take(np.array([row]))), 0)
    direction = analysis.projection.directions[index]
    products = direction * scaled
    order = np.argsort(-np.abs(direction), kind="stable")
    rows = [
        [shortened(inputs.attributes[inputs.predictors[each]].name, 30), amount(raw[each])]
        + [figure(values[each]) for values in (scaled, direction, products)]
        for each in order[:MOST_LINES]
    ]
    shown = f" These are the {len(rows)} largest loadings of {len(order)}." if len(rows) < len(order) else ""
    return [
        Paragraph(f"z is {_scaling(is_only_centred)}. The loadings are the entries of the eigenvector.{shown}"),
        Table(["Attribute", "Value", "z", "Loading", "Loading × z"], rows),
        Equation("Score", "Σ loading × z", added(products[order]), figure(products.sum())),
    ]


def scree_plot(analysis: Analysis, remark: str) -> Figure:
    shares = analysis.variances[:MOST_LINES] / analysis.variances.sum()
    places = np.arange(len(shares), dtype=np.float64)
    lines = [
        Series(places, shares, Style.LINE_WITH_DOTS, "proportion"),
        Series(places, shares.cumsum(), Style.LINE_WITH_DOTS, "cumulative", class_colour(1)),
    ]
    chart = Chart("Component", "Share of the variance", lines, [str(each + 1) for each in range(len(shares))])
    return Figure(chart, f"The scree plot. {remark}")


def predictors_of(data: Dataset, row: int) -> Floats:
    return data.take(np.array([row])).block(data.predictors)[:, 0]


def _scaling(is_only_centred: bool) -> str:
    return "value − mean" if is_only_centred else "(value − mean) / deviation"
