"""The comparison of some results, its table in each format, and warnings about what makes it unfair."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from core.dataset.attribute import Attribute
from core.dataset.table import Column, Dataset, text_column
from core.documents.blocks import Mark, Paragraph, Table, row_marks
from core.documents.maths import Rich, Strong, figure, plain
from core.documents.table_formats import latex, markdown
from core.documents.text import document_text
from core.evaluation.modes import SuppliedTestSet
from core.formats.csv_writer import csv_text
from core.results.comparison.measures import Measure, class_measures
from core.results.comparison.rows import BEST, POOREST, Group, Row, grouped, row_names
from core.results.comparison.significance import SIGNIFICANCE_KEY, significance_text
from core.results.run import Run
from core.support.errors import OptionError, listed
from core.support.notebook import DrawsItself

FORMATS = ("text", "csv", "markdown", "latex")
DATA = "Data"
SCHEME = "Scheme"
TEST = "Test"
SIZE = "Model size"
TIME = "Time (s)"
VERDICT = "Verdict"
NAME_HEADINGS = (DATA, SCHEME, TEST)
TEXT_HEADINGS = (*NAME_HEADINGS, SIZE, VERDICT)

_MARKS = {BEST: Mark.GOOD, POOREST: Mark.BAD}
_RULES = {
    True: "Best and poorest go by accuracy, then kappa, then ROC area, which is the weighted average over the classes.",
    False: "For a numeric class, best and poorest go by RMSE, the root mean squared error. MAE is the mean absolute "
    "error.",
}


@dataclass(frozen=True, eq=False, repr=False)
class Comparison(DrawsItself):
    groups: Sequence[Group]

    @staticmethod
    def of(runs: Sequence[Run], label: str | None = None) -> "Comparison":
        """With a `label` it has the precision, recall and F of that class; if that is empty, their averages."""
        return Comparison(grouped(runs, class_measures(label)))

    def __str__(self) -> str:
        return self.text()

    @cached_property
    def rows(self) -> list[Row]:
        return [row for group in self.groups for row in group.rows]

    @cached_property
    def warnings(self) -> list[str]:
        return _warnings(self.groups)

    @cached_property
    def significance(self) -> list[str]:
        """A sentence for each data set whose results share their folds."""
        return list(filter(None, map(significance_text, self.groups)))

    @property
    def measures(self) -> list[Measure]:
        nominal_first = sorted(self.groups, key=lambda group: not group.is_nominal)
        return list({measure.heading: measure for group in nominal_first for measure in group.measures}.values())

    @property
    def kinds(self) -> list[bool]:
        """Whether the class is nominal, for each kind of class that there is."""
        return sorted({group.is_nominal for group in self.groups}, reverse=True)

    @property
    def key(self) -> str:
        """How to read the table."""
        rules = [*filter(None, (group.steps_text for group in self.groups)), *map(_RULES.__getitem__, self.kinds)]
        if extra := next((group.extra for group in self.groups if group.is_nominal), ()):
            rules.append(f"Precision, recall and F-measure: {extra[0].meaning[0].lower()}{extra[0].meaning[1:]}.")
        rules += [SIGNIFICANCE_KEY] if self.significance else []
        unanswered = [row for row in self.rows if row.result and row.result.metrics.unclassified]
        skipped = f"Unclassified rows lower the accuracy, and are in no other figure: {row_names(unanswered)}."
        return " ".join([*rules, "The time is that of building and testing.", *([skipped] if unanswered else [])])

    def table(self) -> Table:
        """Each data set's best figure in a column is strong."""
        headings = [*NAME_HEADINGS, *(measure.heading for measure in self.measures), SIZE, TIME, VERDICT]
        marks: dict[tuple[int, int], Mark] = {}
        for line, row in enumerate(self.rows):
            marks |= row_marks(line, len(headings), _MARKS[row.verdict]) if row.verdict else {}
        return Table(headings, [self._cells(row) for row in self.rows], marks)

    def _cells(self, row: Row) -> list[Rich]:
        texts = {heading: figure(value) for heading, value in row.figures.items()}
        headings = [measure.heading for measure in self.measures]
        figures: list[Rich] = [Strong(texts[each]) if each in row.leads else texts.get(each, "") for each in headings]
        time = figure(row.seconds, 2) if row.figures else ""
        return [row.data, row.scheme, row.test, *figures, row.size, time, row.verdict or row.short_reason]

    def blocks(self) -> list[Table | Paragraph]:
        """A table for each kind of class, since a page has no room for all the columns, and what to know about them."""
        tables = [Comparison([each for each in self.groups if each.is_nominal == kind]).table() for kind in self.kinds]
        remarks = [*map(Paragraph, self.significance), *self.warning_paragraphs(), *self.reason_paragraphs()]
        return [*tables, *remarks, Paragraph(self.key, aside=True)]

    def warning_paragraphs(self) -> list[Paragraph]:
        return [Paragraph((Strong("Warning: "), warning)) for warning in self.warnings]

    def reason_paragraphs(self) -> list[Paragraph]:
        """In full, those that a cell has only the start of."""
        cut_short = (row for row in self.rows if row.reason not in ("", f"{row.short_reason}."))
        return [Paragraph(each, aside=True) for each in dict.fromkeys(f"{row.data}: {row.reason}" for row in cut_short)]

    def as_dataset(self) -> Dataset:
        """The table for a spreadsheet: figures as numbers, and reasons in full."""
        table = self.table()
        cells = [[plain(cell) for cell in line] for line in table.rows]
        for line, row in zip(cells, self.rows, strict=True):
            line[-1] = row.verdict or row.reason
        columns = [
            (text_column if heading in TEXT_HEADINGS else _numbers)(plain(heading), texts)
            for heading, texts in zip(table.headings, zip(*cells, strict=True), strict=True)
        ]
        attributes, values = zip(*columns, strict=True)
        return Dataset.from_columns("comparison", attributes, np.array(values))

    def text(self, format: str = "text") -> str:
        match format:
            case "text":
                return document_text([*self.blocks()])
            case "csv":
                return "".join(csv_text(self.as_dataset())).replace("\r\n", "\n")
            case "markdown":
                return markdown(self.blocks())
            case "latex":
                return latex(self.blocks())
        raise OptionError(f"There is no format '{format}'. The formats are {listed(FORMATS)}.")


def _numbers(heading: str, texts: Sequence[str]) -> Column:
    return Attribute(heading), np.array([math.nan if text in ("", "?") else float(text) for text in texts])


def _warnings(groups: Sequence[Group]) -> list[str]:
    scored = [row for group in groups for row in group.scored]
    return [*_differing_tests(groups, scored), *_optimistic_scores(scored)]


def _differing_tests(groups: Sequence[Group], scored: list[Row]) -> Iterator[str]:
    mixed = [group for group in groups if len(_tests(group.scored)) > 1]
    if mixed:
        tests = "; ".join(_tests([row for group in mixed for row in group.scored]))
        names = listed([group.name for group in mixed])
        yield f"The test modes differ on {names} ({tests}), so those scores are not comparable."
    elif len(_tests(scored)) > 1:
        yield f"The test modes differ between the data sets ({'; '.join(_tests(scored))}). Compare within each only."
    if uneven := [each for each in groups if each not in mixed and len(set(map(_tested_rows, each.scored))) > 1]:
        names = listed([group.name for group in uneven])
        yield f"The results on {names} were not all tested on the same rows, so they are not comparable."


def _optimistic_scores(scored: list[Row]) -> Iterator[str]:
    if any(row.is_on_training_set for row in scored):
        yield "A test on the training set favours the scheme that memorises most, and says little about new data."
    by_message: dict[str, list[Row]] = {}
    for row in scored:
        if row.warning:
            by_message.setdefault(row.warning, []).append(row)
    for message, rows in by_message.items():
        yield f"{row_names(rows)}: {message}"


def _tests(rows: Sequence[Row]) -> list[str]:
    return list(dict.fromkeys(row.test for row in rows))


def _tested_rows(row: Row) -> tuple[str, bytes]:
    """Enough to tell two sets of rows apart. Their other values may differ fairly, through filters."""
    assert row.result is not None
    mode = row.result.tested.mode
    test_file = mode.data.relation.partition("-weka.filters.")[0] if isinstance(mode, SuppliedTestSet) else ""
    return test_file, row.result.predictions.data.class_values.tobytes()
