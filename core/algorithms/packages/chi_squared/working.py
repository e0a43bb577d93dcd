"""The working of chi-squared: the observed counts, the expected ones, and what each cell adds."""

import numpy as np

from core.algorithms.packages.chi_squared.chi_squared import (
    NEGLIGIBLE,
    ChiSquaredScorer,
    contributions,
    expected_counts,
)
from core.extend import Document, Equation, Floats, Heading, Mark, Paragraph, Table, amount, figure, merit_working

_MOST_LINES = 30
_MOST_CLASSES = 8
_MOST_TERMS = 9


@merit_working.register
def _working(scorer: ChiSquaredScorer, attribute: int, merit: float) -> Document:
    table = scorer.tables.table(attribute)
    document: Document = [Paragraph(table.remark)] if table.remark else []
    lines, columns = (np.flatnonzero(table.counts.sum(axis=axis) > NEGLIGIBLE) for axis in (1, 0))
    if not len(lines) or not len(columns):
        return [*document, Paragraph("No row has both this value and a class."), Equation("χ²", "", "", figure(merit))]
    observed = table.counts[np.ix_(lines, columns)]
    expected = expected_counts(observed[np.newaxis])[0]
    added = contributions(observed[np.newaxis])[0]
    values = [table.values[line] for line in lines]
    classes = [table.classes[column] for column in columns]
    headings = ["Value", *classes[:_MOST_CLASSES]]

    def shown(cells: Floats) -> list[list[str]]:
        named = zip(values, cells[:_MOST_LINES, :_MOST_CLASSES], strict=False)
        return [[value, *map(amount, line)] for value, line in named]

    by_value = observed.sum(axis=1)
    by_class = observed.sum(axis=0)
    whole = amount(observed.sum())
    counts = [[*row, amount(size)] for row, size in zip(shown(observed), by_value, strict=False)]
    counts.append(["All", *map(amount, by_class[:_MOST_CLASSES]), whole])
    line, column = divmod(int(added[:_MOST_LINES, :_MOST_CLASSES].argmax()), len(headings) - 1)
    cell = f"{values[line]} and {classes[column]}"
    seen = amount(observed[line, column])
    due = amount(expected[line, column])
    product = f"{amount(by_value[line])} × {amount(by_class[column])} / {whole}"
    terms = [*map(amount, added.ravel()[:_MOST_TERMS]), *(["…"] if added.size > _MOST_TERMS else [])]
    marks = {(line, column + 1): Mark.CHOSEN}
    if len(values) > _MOST_LINES or len(classes) > _MOST_CLASSES:
        limits = f"The tables show at most {_MOST_LINES} values and {_MOST_CLASSES} classes. The sums cover them all."
        document.append(Paragraph(limits, aside=True))
    return [
        *document,
        Heading("Observed", 3),
        Table([*headings, "Rows"], counts, marks),
        Heading("Expected, if it told nothing of the class", 3),
        Equation(cell, "value's rows × class's rows / all rows", product, due),
        Table(headings, shown(expected), marks),
        Heading("What each cell adds", 3),
        Equation(cell, "(observed − expected)² / expected", f"({seen} − {due})² / {due}", amount(added[line, column])),
        Table(headings, shown(added), marks),
        Equation("χ²", "Σ over the cells", " + ".join(terms), figure(merit)),
        Equation(
            "Degrees of freedom",
            "(values − 1) × (classes − 1)",
            f"{len(values) - 1} × {len(classes) - 1}",
            str((len(values) - 1) * (len(classes) - 1)),
        ),
        Paragraph("The ranking goes by χ² alone, whatever the degrees of freedom.", aside=True),
    ]
