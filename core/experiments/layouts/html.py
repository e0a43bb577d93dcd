"""HTML. Unlike Weka's, it escapes names, so that they stay text."""

import html
from collections.abc import Iterable

from core.experiments.layouts.grid import NAME_WIDTH, SUMMARY_TITLE, TALLY_NAME, Cell, Grid

_BLANK = "&nbsp;"


def table(grid: Grid) -> list[str]:
    has_deviations = grid.style.has_deviations

    def row(name: str, cells: list[Cell]) -> str:
        texts = [_cell(_escaped(name))]
        for place, cell in enumerate(cells):
            texts.append(_cell(cell.mean, "right"))
            texts += [_cell(cell.deviation and f"&plusmn;{_BLANK}{cell.deviation}", "right")] * has_deviations
            texts += [_cell(cell.mark.strip(), "center")] * bool(place)
        return _row(texts)

    headings = (
        f'<td align="center" colspan="{1 + has_deviations + bool(place)}"><b>{number}</b></td>'
        for place, number in enumerate(grid.numbers)
    )
    rows = [row(line.name[:NAME_WIDTH], line.cells) for line in grid.lines() + grid.averages()]
    tallies = row(TALLY_NAME, [Cell(mark=tally) for tally in grid.tallies()])
    key = [_row([_cell(f"<b>{number}</b>"), _cell(_escaped(name))]) for number, name in grid.key]
    figures = _table([_row([_cell("<b>Dataset</b>"), *headings]), *rows, tallies])
    return [*figures, "", *_table([_row(['<td colspan="2"><b>Key</b></td>']), *key])]


def summary(grid: Grid) -> list[str]:
    rows = (
        _row(
            [
                *(_cell(text.rjust(grid.summary_width).replace(" ", _BLANK)) for text in texts),
                _cell(f"<b>{letter}</b> = {_escaped(name)}"),
            ]
        )
        for texts, letter, name in zip(grid.summary(), grid.letters, grid.names, strict=True)
    )
    return _table([_headings(grid.letters, SUMMARY_TITLE), *rows])


def ranking(grid: Grid) -> list[str]:
    """Weka ends these rows with `<tr>`, which browsers forgive."""
    rows = (
        _row([*(_cell(each, "right") for each in counts), _cell(_escaped(name))]).replace("</tr>", "<tr>")
        for counts, _, name in grid.ranking()
    )
    return _table([_headings([">-<", ">", "<"], "Resultset"), *rows])


def _headings(centred: list[str], last: str) -> str:
    return _row([*(_cell(f"<b>{_escaped(each)}</b>", "center") for each in centred), _cell(f"<b>{_escaped(last)}</b>")])


def _table(rows: list[str]) -> list[str]:
    return ['<table border="1" cellpadding="3" cellspacing="0">', *rows, "</table>"]


def _row(cells: Iterable[str]) -> str:
    return f"   <tr>{''.join(cells)}</tr>"


def _cell(content: str, side: str = "") -> str:
    return (f'<td align="{side}">' if side else "<td>") + f"{content or _BLANK}</td>"


def _escaped(text: str) -> str:
    return html.escape(text, quote=False)
