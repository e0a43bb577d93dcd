"""CSV. Square brackets stand for round ones, which a spreadsheet would read as a minus."""

from core.compat.quoting import quoted
from core.experiments.layouts.grid import NAME_WIDTH, SUMMARY_TITLE, TALLY_NAME, Cell, Grid
from core.experiments.results_file import csv_text

_SQUARE = str.maketrans("()", "[]")


def table(grid: Grid) -> list[str]:
    def row(name: str, cells: list[Cell]) -> str:
        texts = [
            text
            for place, cell in enumerate(cells)
            for text in (cell.mean, *[cell.deviation] * grid.style.has_deviations, *[cell.mark] * bool(place))
        ]
        return ",".join([csv_text(name), *(quoted(text.translate(_SQUARE)) for text in texts)])

    return [
        row("Dataset", [Cell(number) for number in grid.numbers]),
        *(row(line.name[:NAME_WIDTH], line.cells) for line in grid.lines() + grid.averages()),
        row(TALLY_NAME.translate(_SQUARE), [Cell(mark=tally) for tally in grid.tallies()]),
        "",
        "Key,",
        *(f"{number.translate(_SQUARE)},{csv_text(name)}" for number, name in grid.key),
    ]


def summary(grid: Grid) -> list[str]:
    rows = zip(grid.summary(), grid.letters, grid.names, strict=True)
    body = [",".join([*texts, f"{letter} = {_bare(name)}"]) for texts, letter, name in rows]
    return [",".join([*grid.letters, quoted(SUMMARY_TITLE)]), *body]


def ranking(grid: Grid) -> list[str]:
    return [">-<,>,<,Resultset", *(",".join([*counts, _bare(name)]) for counts, _, name in grid.ranking())]


def _bare(name: str) -> str:
    """Weka leaves these names unquoted. No part of one may start a formula."""
    return ",".join(f"'{part}" if part.startswith(("=", "+", "-", "@")) else part for part in name.split(","))
