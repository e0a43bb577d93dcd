"""The working behind a v or a *."""

import math

import numpy as np

from core.documents.blocks import Document, Equation, Figure, Heading, Paragraph, Table
from core.documents.maths import Fraction, Rich, Strong, Sup, Var, amount, figure, joined, root, significant
from core.evaluation.t_test import PairedTest
from core.experiments.analysis import Analysis
from core.experiments.output import short_names
from core.experiments.results_file import FOLD, RUN
from core.figures.charts import Chart, Series, Style
from core.figures.colours import FAINT, class_colour
from core.support import libraries
from core.support.errors import counted

_MOST_PAIRS = 10  # that are listed
_D, _M, _N, _T = Var("d"), Var("m"), Var("n"), Var("t")
_VARIANCE = (Var("s"), Sup("2"))


def cell_working(analysis: Analysis, line: int, column: int) -> Document:
    names = short_names(analysis.column_names)
    base, other = names[analysis.base_column], names[column]
    heading = Heading(f"{other} against {base} on {short_names(analysis.line_names)[line]}: {analysis.field}")
    if column == analysis.base_column:
        return [heading, Paragraph("This is the test base, with which the other columns are compared.")]
    if (test := analysis.test(line, column)) is None:
        return [heading, Paragraph("There are no pairs to test: one of the two lacks runs, or has no such figure.")]
    return [
        heading,
        *_pairs(analysis, line, column, [base, other]),
        *_statistic(test, *analysis.overlap(line, analysis.base_column)),
        *_verdict(test, base, other, analysis.is_less_better),
    ]


def _pairs(analysis: Analysis, line: int, column: int, names: list[str]) -> Document:
    results, rows = analysis.results, analysis.rows(line, column)
    first, second = analysis.values(line, analysis.base_column), analysis.values(line, column)
    kept = np.flatnonzero(~np.isnan(first) & ~np.isnan(second))
    keys = [index for index, attribute in enumerate(results.attributes) if attribute.name in (RUN, FOLD)]
    table: list[list[Rich]] = [
        [
            *(results.attributes[key].text(results.column(key)[rows[at]]) for key in keys),
            *map(figure, (first[at], second[at], second[at] - first[at])),
        ]
        for at in kept[:_MOST_PAIRS].tolist()
    ]
    headings: list[Rich] = [*["Run", "Fold"][: len(keys)], *names, ("Difference ", _D)]
    document: Document = [
        Heading("The paired differences", 3),
        Paragraph(
            "Both learnt from the same rows and were tested on the same rows, so each test gives one difference."
        ),
        Table(headings, table),
    ]
    remarks = [f"These are the first {len(table)} of {len(kept)} pairs."] * (len(kept) > len(table))
    if dropped := len(first) - len(kept):
        remarks.append(f"{counted(dropped, 'pair')} with an undefined figure had to be left out.")
    document += [Paragraph(" ".join(remarks), aside=True)] if remarks else []
    differences = (second - first)[kept]
    if len(kept) > 1 and np.isfinite(differences).all():
        numbers = np.arange(1.0, len(kept) + 1)
        series = [
            Series(numbers, differences, Style.DOTS, "Difference"),
            Series(numbers[[0, -1]], np.full(2, differences.mean()), Style.LINE, "Mean", class_colour(1)),
            Series(numbers[[0, -1]], np.zeros(2), Style.DASHED, "No difference", FAINT),
        ]
        document.append(Figure(Chart("Pair", "Difference", series), f"{names[1]} less {names[0]}, in each test."))
    return document


def _statistic(test: PairedTest, testing: float, training: float) -> Document:
    count, (mean, deviation) = len(test), test.difference
    terms = joined(" + ", (f"({amount(each)})" if each < 0 else amount(each) for each in test.differences.tolist()))
    document: Document = [
        Heading("The statistic", 3),
        Equation(("Mean ", _M), Fraction(("Σ ", _D), _N), Fraction(terms, str(count)), figure(mean)),
    ]
    if math.isnan(test.t):
        why = "There is only one pair" if count == 1 else "The differences do not vary"
        return [
            *document,
            Paragraph(f"{why}, so there is no variance and no t. Weka then marks any difference at all."),
        ]
    variance, squares = figure(deviation**2), ("Σ (", _D, " − ", _M, ")", Sup("2"))
    numbers = Fraction(amount(deviation**2 * (count - 1)), str(count - 1))
    document.append(Equation(("Variance ", _VARIANCE), Fraction(squares, (_N, " − 1")), numbers, variance))
    factor: tuple[Rich, Rich] = Fraction("1", _N), Fraction("1", str(count))
    if test.overlap:
        document += [
            Paragraph(
                "The training sets overlap, so the differences are not independent, and more runs would make any of "
                "them look certain. The correction adds a term that does not shrink with more runs."
            ),
            Equation(
                ("Correction ", Var("c")),
                Fraction("test rows", "training rows"),
                Fraction(amount(testing), amount(training)),
                figure(test.overlap),
            ),
        ]
        factor = ("(", factor[0], " + ", Var("c"), ")"), ("(", factor[1], f" + {figure(test.overlap)})")
    formula = Fraction(_M, root((factor[0], " × ", _VARIANCE)))
    return [
        *document,
        Equation(_T, formula, Fraction(figure(mean), root((factor[1], f" × {variance}"))), figure(test.t)),
        Equation("Degrees of freedom", (_N, " − 1"), f"{count} − 1", str(count - 1)),
        Equation(
            Var("p"),
            ("the chance of a ", _T, " this far from 0, if the two were equally good"),
            "",
            significant(test.p),
        ),
    ]


def _verdict(test: PairedTest, base: str, other: str, is_less_better: bool) -> Document:
    if test.mark == " ":
        verdict = (
            Strong("no mark"),
            f". That does not show that {other} and {base} are equal, only that this data cannot tell.",
        )
    else:
        is_higher = test.mark == "v"
        worth = "worse" if is_higher == is_less_better else "better"
        way = f"{'higher' if is_higher else 'lower'} than {base}, which here is {worth}"
        verdict = Strong(f"the mark {test.mark}"), f": {other} is significantly {way}."
    relation = "above" if test.mark == " " else "at most"
    document: Document = [
        Heading("The verdict", 3),
        Paragraph((Var("p"), f" is {relation} {test.level}, so it gets ", *verdict)),
    ]
    if not math.isnan(test.t):
        reach = float(libraries.scipy.special.stdtrit(len(test) - 1, 1 - test.level / 2)) * test.standard_error
        ends = " to ".join(figure(test.difference.mean + each) for each in (-reach, reach))
        document.append(Paragraph(f"The {100 * (1 - test.level):g}% confidence interval of the difference is {ends}."))
    return document
