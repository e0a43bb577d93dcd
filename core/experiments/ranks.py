"""Comparing schemes over all the data sets at once: mean ranks, Friedman's test and Nemenyi's critical difference.

After J. Demšar (2006), "Statistical comparisons of classifiers over multiple data sets".
"""

import math
from dataclasses import dataclass

import numpy as np

from core.compat.elementary import exp
from core.documents.blocks import Document, Equation, Figure, Heading, Paragraph, Table
from core.documents.maths import Fraction, Rich, Strong, Sup, Var, amount, figure, joined, root, significant
from core.experiments.analysis import Analysis
from core.experiments.output import short_names
from core.figures.ranks import RanksPicture
from core.support import libraries
from core.support.arrays import Floats
from core.support.errors import DataError, counted, shortened

_TIE = 1e-6  # a results file has six decimals
_FEW_DATA_SETS = 10
_K, _N, _R, _SQUARED = Var("k"), Var("N"), Var("R"), Sup("2")


@dataclass(frozen=True, eq=False)
class Ranks:
    schemes: list[str]
    data_sets: list[str]
    table: Floats
    """A line for each data set. 1 is the best, and schemes that tie share their ranks."""
    level: float

    @staticmethod
    def of(analysis: Analysis) -> "Ranks":
        """Data sets on which a scheme has no figure are left out. Raises DataError if too little remains."""
        columns = sorted(analysis.shown_columns)
        lines = [line for line in analysis.shown_lines if all(analysis.test(line, each, each) for each in columns)]
        if len(columns) < 2 or len(lines) < 2:
            raise DataError("Ranks need two schemes or more, and two data sets or more on which all have a figure.")
        means = np.array([[np.nanmean(analysis.values(line, column)) for column in columns] for line in lines])
        costs = (means if analysis.is_less_better else -means)[:, :, np.newaxis]
        lead = costs - costs.swapaxes(1, 2)
        table = (lead > _TIE).sum(axis=2) + ((np.abs(lead) <= _TIE).sum(axis=2) + 1) / 2
        schemes, data_sets = short_names(analysis.column_names), short_names(analysis.line_names)
        return Ranks(
            [schemes[each] for each in columns], [data_sets[each] for each in lines], table, analysis.significance
        )

    @property
    def means(self) -> Floats:
        return np.asarray(self.table.mean(axis=0))

    @property
    def statistic(self) -> float:
        """Friedman's χ², without a correction for ties."""
        lines, count = self.table.shape
        return float(12 * lines / (count * (count + 1)) * ((self.means**2).sum() - count * (count + 1) ** 2 / 4))

    @property
    def p(self) -> float:
        return float(libraries.scipy.special.chdtrc(len(self.schemes) - 1, max(self.statistic, 0)))

    @property
    def q(self) -> float:
        """The range that so many standard normal values exceed with the chance `level`, over √2."""
        count, below = len(self.schemes), libraries.scipy.special.ndtr
        z = np.linspace(-9, 9, 1801)
        density = exp(-(z**2) / 2) / math.sqrt(2 * math.pi)

        def excess(width: float) -> float:
            return float(
                1 - count * np.trapezoid(density * (below(z) - below(z - width)) ** (count - 1), z) - self.level
            )

        return float(libraries.scipy.optimize.brentq(excess, 0, 30)) / math.sqrt(2)

    @property
    def critical_difference(self) -> float:
        lines, count = self.table.shape
        return self.q * math.sqrt(count * (count + 1) / (6 * lines))

    @property
    def picture(self) -> RanksPicture:
        return RanksPicture(self.schemes, self.means, self.critical_difference)


def ranks_working(analysis: Analysis) -> Document:
    ranks = Ranks.of(analysis)
    lines, count = ranks.table.shape
    rows: list[list[Rich]] = [
        [shortened(name, 40), *map(amount, line)] for name, line in zip(ranks.data_sets, ranks.table, strict=True)
    ]
    rows.append([("Mean rank ", _R), *(Strong(figure(mean, 2)) for mean in ranks.means)])
    best = f"the {'lowest' if analysis.is_less_better else 'highest'} {analysis.field}"
    return [
        Figure(ranks.picture, f"Mean ranks by {analysis.field}. Schemes that a bar joins do not differ significantly."),
        Heading("Ranks"),
        Paragraph(("On each of ", _N, f" = {lines} data sets, rank 1 of ", _K, f" = {count} goes to {best}.")),
        Table(["Dataset", *ranks.schemes], rows),
        *_friedman(ranks),
        *_nemenyi(ranks),
    ]


def _friedman(ranks: Ranks) -> Document:
    lines, count = ranks.table.shape
    factor = Fraction(("12", _N), (_K, "(", _K, " + 1)"))
    expected = Fraction((_K, "(", _K, " + 1)", _SQUARED), "4")
    squares = joined(" + ", ((figure(mean, 2), _SQUARED) for mean in ranks.means))
    bracket = " × (", squares, f" − {amount(count * (count + 1) ** 2 / 4)})"
    verdict = "some schemes do differ" if ranks.p <= ranks.level else "the ranks could be chance"
    few = f" With only {counted(lines, 'data set')} this test is rough and finds little." * (lines < _FEW_DATA_SETS)
    freedom = f"With {counted(count - 1, 'degree')} of freedom, "
    return [
        Heading("Friedman's test"),
        Equation(
            ("χ", _SQUARED),
            (factor, " × (Σ ", _R, _SQUARED, " − ", expected, ")"),
            (Fraction(str(12 * lines), str(count * (count + 1))), *bracket),
            figure(ranks.statistic),
        ),
        Paragraph((freedom, Var("p"), " = ", significant(ranks.p), f". At {ranks.level}, {verdict}.{few}")),
    ]


def _nemenyi(ranks: Ranks) -> Document:
    lines, count = ranks.table.shape
    rule = "By Nemenyi's test, two schemes differ if their mean ranks lie further apart than that. "
    return [
        Heading("The critical difference"),
        Equation(
            "CD",
            (Var("q"), " × ", root(Fraction((_K, "(", _K, " + 1)"), ("6", _N)))),
            (f"{figure(ranks.q)} × ", root(Fraction(str(count * (count + 1)), str(6 * lines)))),
            figure(ranks.critical_difference),
        ),
        Paragraph((rule, Var("q"), " comes from the range of normal values."), aside=True),
    ]
