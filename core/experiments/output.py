"""The Test output of an analysis, and its table as a document."""

import re
from collections.abc import Callable
from datetime import datetime
from typing import NamedTuple

from core.documents.blocks import Mark, Table
from core.experiments.analysis import RANKING, SUMMARY, Analysis
from core.experiments.layouts import csv, html, latex, plain
from core.experiments.layouts.grid import TALLY_NAME, Cell, Grid, Style
from core.support.errors import OptionError, listed, shortened

LAYOUTS = {"text": plain, "csv": csv, "latex": latex, "html": html}
_FIRST_TABLE_LINE = 11  # from 0: below the header, two empty lines, the headings and a rule
_VERSION_ID = re.compile(r" -?\d{1,20}$")


def analysis_text(analysis: Analysis, style: Style) -> str:
    if style.format not in LAYOUTS:
        raise OptionError(f"There is no format '{shortened(style.format)}'. The formats are {listed(list(LAYOUTS))}.")
    layout = LAYOUTS[style.format]
    write = {SUMMARY: layout.summary, RANKING: layout.ranking}.get(str(analysis.base), layout.table)
    header = {
        "Tester": tester_name(analysis.is_corrected),
        "Analysing": analysis.field,
        "Datasets": len(analysis.line_names),
        "Resultsets": len(analysis.column_names),
        "Confidence": f"{analysis.significance} (two tailed)",
        "Sorted by": analysis.sort_by or "-",
        "Date": datetime.now().strftime("%Y-%m-%d %H:%M"),
    }
    return "\n".join(
        [*(f"{name + ':':12}{value}" for name, value in header.items()), "", "", *write(Grid(analysis, style))]
    )


class Output(NamedTuple):
    """All that Perform test shows."""

    analysis: Analysis
    format: str
    text: str
    table: Table
    remarks: list[str]
    marks: dict[tuple[int, int], tuple[int, int]]
    """From the line and position of each v and * in plain text, to its line and column in the analysis."""


def perform(analysed: Callable[[], Analysis], style: Style) -> Output:
    analysis = analysed()
    text = analysis_text(analysis, style)
    marks = {}
    if style.format == "text" and isinstance(analysis.base, int):
        ends = plain.column_edges(Grid(analysis, style))[2:]
        marks = {
            (_FIRST_TABLE_LINE + at, end - 1): (line, column)
            for at, line in enumerate(analysis.shown_lines)
            for column, end in zip(analysis.shown_columns[1:], ends, strict=True)
            if (test := analysis.test(line, column)) and test.mark != " "
        }
    return Output(analysis, style.format, text, analysis_table(analysis, style), analysis.remarks, marks)


def tester_name(is_corrected: bool) -> str:
    return "Paired T-Tester (corrected)" if is_corrected else "Paired T-Tester"


def result_sets_text(analysis: Analysis) -> str:
    return "Available resultsets\n" + "\n".join(f"({at}) {name}" for at, name in enumerate(analysis.column_names, 1))


def short_names(names: list[str]) -> list[str]:
    """Such as `J48`. Where a scheme comes twice, with those of its options that differ."""
    split = [
        _VERSION_ID.sub("", name).partition(" '") if re.match(r"[\w.]+\.\w+ '", name) else (name, "", "")
        for name in names
    ]
    schemes = [scheme.rpartition(".")[2] if options else scheme.strip("'") for scheme, _, options in split]
    flags = [
        re.split(r" (?=-[A-Za-z])", re.sub(r"[\\'\"]|weka\.(?:[a-z]+\.)+", "", options)) for _, _, options in split
    ]
    found = []
    for scheme, own in zip(schemes, flags, strict=True):
        alike = [set(others) for other, others in zip(schemes, flags, strict=True) if other == scheme]
        found.append(" ".join([scheme, *(flag for flag in own if not all(flag in others for others in alike))]).strip())
    return found


def analysis_table(analysis: Analysis, style: Style) -> Table:
    """With whole names. A colour says better or worse, where a mark says only higher or lower."""
    grid = Grid(analysis, style)
    every_name = short_names(analysis.column_names)
    names = [every_name[column] for column in analysis.shown_columns]
    if analysis.base == RANKING:
        rows = [
            [every_name[each.column], *counts]
            for each, (counts, _, _) in zip(analysis.ranking, grid.ranking(), strict=True)
        ]
        return Table(["Result set", "Higher − lower", "Significantly higher", "Significantly lower"], rows)
    if analysis.base == SUMMARY:
        rows = [[name, *texts] for name, texts in zip(names, grid.summary(), strict=True)]
        return Table(["Column is higher (significantly) than", *names], rows)

    def text(cell: Cell) -> str:
        spread = f" ± {cell.deviation}" if cell.deviation and style.has_deviations else ""
        return f"{cell.mean}{spread} {cell.mark}".strip()

    lines = grid.lines() + grid.averages()
    line_names = short_names([line.name for line in lines])
    rows = [[shortened(name, 40), *map(text, line.cells)] for name, line in zip(line_names, lines, strict=True)]
    better, worse = "*v" if analysis.is_less_better else "v*"
    marks = {
        (at, place): Mark.GOOD if cell.mark == better else Mark.BAD
        for at, line in enumerate(lines)
        for place, cell in enumerate(line.cells, 1)
        if cell.mark in (better, worse)
    }
    return Table(["Dataset", f"{names[0]} (base)", *names[1:]], [*rows, [TALLY_NAME, *grid.tallies()]], marks)


def analysis_caption(analysis: Analysis) -> str:
    test = f"{tester_name(analysis.is_corrected)} at {analysis.significance}"
    marks = " v is significantly higher than the base, and * lower." if isinstance(analysis.base, int) else ""
    return f"{analysis.field}, by the {test}.{marks}"
