"""Plain text."""

from itertools import accumulate

from core.experiments.layouts.grid import NAME_WIDTH, SUMMARY_TITLE, TALLY_NAME, Cell, Grid, Line

_COUNT_WIDTH = 5
_GAP = "   "


def table(grid: Grid) -> list[str]:
    lines, averages = grid.lines(), grid.averages()
    rows, edges = _rows(grid, lines, averages)
    rule = "-" * edges[-1]
    heading = _fitted("Dataset", NAME_WIDTH)
    for place, (number, name) in enumerate(zip(grid.numbers, grid.names, strict=True)):
        if place:
            heading = _fitted(heading, edges[place] - 2) + " |" if place == 1 else _fitted(heading, edges[place])
        heading += f" {number} {name}"
    foot = f"{TALLY_NAME:{'>' if grid.names[1:] else '<'}{edges[1] - 2}} |"
    for tally, end in zip(grid.tallies()[1:], edges[2:], strict=True):
        foot = f"{_fitted(foot, end - len(tally) - 1)} {tally}"
    body = [*rows[: len(lines)], rule, *(text for row in rows[len(lines) :] for text in (row, rule))]
    return [_fitted(heading, edges[-1]), rule, *body, foot, "", "", "Key:", *map(" ".join, grid.key)]


def column_edges(grid: Grid) -> list[int]:
    """Where each column starts in a line of the table, and where the last one ends."""
    return _rows(grid, grid.lines(), grid.averages())[1]


def _rows(grid: Grid, lines: list[Line], averages: list[Line]) -> tuple[list[str], list[int]]:
    counts = [f"({line.pairs})" for line in lines] + [""] * len(averages)
    width = max(_COUNT_WIDTH, *map(len, counts))
    starts = [
        _fitted(line.name, NAME_WIDTH) + count.rjust(width)
        for line, count in zip(lines + averages, counts, strict=True)
    ]
    columns = zip(*(line.cells for line in lines + averages), strict=True)
    parts = [starts, *(_column(cells, grid.style.has_deviations, not place) for place, cells in enumerate(columns))]
    return ["".join(row) for row in zip(*parts, strict=True)], list(accumulate(len(part[0]) for part in parts))


def _column(cells: tuple[Cell, ...], has_deviations: bool, is_base: bool) -> list[str]:
    means, deviations, marks = (max(map(len, texts)) for texts in zip(*cells, strict=True))

    def text(cell: Cell) -> str:
        deviation = f"({cell.deviation.rjust(deviations)})" if cell.deviation else " " * (deviations + 2)
        mark = "|" if is_base else cell.mark.ljust(marks)
        return f"{_GAP}{cell.mean.rjust(means)}{deviation if has_deviations else ''} {mark}"

    return list(map(text, cells))


def summary(grid: Grid) -> list[str]:
    def entries(texts: list[str]) -> str:
        return "".join(f" {text:>{grid.summary_width}}" for text in texts)

    rows = zip(grid.summary(), grid.letters, grid.numbers, grid.names, strict=True)
    body = [f"{entries(texts)} | {letter} = {number} {name}" for texts, letter, number, name in rows]
    return [f"{entries(grid.letters)}  {SUMMARY_TITLE}", *body]


def ranking(grid: Grid) -> list[str]:
    rows = [([">-<", ">", "<"], "", "Resultset"), *grid.ranking()]
    width = grid.ranking_width
    return ["".join(f"{count:>{width}} " for count in counts) + name for counts, _, name in rows]


def _fitted(text: str, width: int) -> str:
    return text[:width].ljust(width)
