"""LaTeX. Unlike Weka's, it escapes every sign in a name that would stop it from compiling."""

from core.experiments.layouts.grid import Cell, Grid, Line

_MARKS = {"v": r"$\circ$", "*": r"$\bullet$"}
_ESCAPES = str.maketrans({sign: f"\\{sign}" for sign in "&%$#{}"} | {"_": "-", "^": r"\^{}", "~": r"\~{}", "\\": "\0"})
_RULE = r"\hline"
_SPREAD = r"@{\hspace{0cm}}c@{\hspace{0cm}}r"


def table(grid: Grid) -> list[str]:
    has_deviations = grid.style.has_deviations
    size = r"\scriptsize" if has_deviations else r"\footnotesize"
    others = len(grid.numbers) - 1
    figure = "r" + _SPREAD * has_deviations
    sides = "l" + figure + (figure + r"@{\hspace{0.1cm}}c") * others
    base, *numbers = grid.numbers
    if has_deviations:
        heading = rf"\multicolumn{{3}}{{c}}{{{base}}}" + "".join(
            rf"& \multicolumn{{4}}{{c}}{{{each}}} " for each in numbers
        )
    else:
        heading = base + "".join(f"& {each} & " for each in numbers)
    lines, averages = grid.lines(), grid.averages()
    rows = _rows(grid, lines + averages)
    span = 2 + has_deviations + others * (2 + has_deviations)
    return [
        *_opening("Table Caption", size),
        rf"{{\centering \begin{{tabular}}{{{sides}}}",
        "\\\\",
        _RULE,
        f"Dataset & {heading}\\\\",
        _RULE,
        *rows[: len(lines)],
        _RULE,
        *(text for row in rows[len(lines) :] for text in (row, _RULE)),
        rf"\multicolumn{{{span}}}{{c}}{{$\circ$, $\bullet$ statistically significant improvement or degradation}}\\",
        rf"\end{{tabular}} {size} \par}}",
        r"\end{table}",
        "",
        *_opening("Table Caption (Key)", r"\scriptsize"),
        r"{\centering",
        "\\begin{tabular}{cl}\\\\",
        *(f"{number} & {_escaped(name)} \\\\" for number, name in grid.key),
        r"\end{tabular}",
        "}",
        r"\end{table}",
    ]


def _rows(grid: Grid, lines: list[Line]) -> list[str]:
    """Cells are set flush right, in columns wide enough for the heading and for the tally, which is not printed."""
    rows = [_escaped(line.name) for line in lines]
    for place, (number, tally) in enumerate(zip(grid.numbers, grid.tallies(), strict=True)):
        cells = [line.cells[place]._replace(mark=_MARKS.get(line.cells[place].mark, "")) for line in lines]
        means, deviations, marks = (max(map(len, texts)) for texts in zip(Cell(number, "", tally), *cells, strict=True))
        for at, cell in enumerate(cells):
            sign = r"$\pm$" if cell.deviation else "     "
            spread = [sign, cell.deviation.rjust(deviations)] * grid.style.has_deviations
            rows[at] = " & ".join([rows[at], cell.mean.rjust(means), *spread, *[cell.mark.rjust(marks)] * bool(place)])
    return [f"{row}\\\\" for row in rows]


def summary(grid: Grid) -> list[str]:
    rows = (
        letter + "".join(" & - " if text == "-" else f"& {text} " for text in texts) + "\\\\"
        for letter, texts in zip(grid.letters, grid.summary(), strict=True)
    )
    return [
        r"{\centering",
        *_opening("Table Caption", r"\footnotesize"),
        f"\\begin{{tabular}}{{l{'c' * len(grid.letters)}}}\\\\",
        _RULE,
        "".join(f" & {letter:>{grid.summary_width}}" for letter in grid.letters) + " \\\\",
        _RULE,
        *rows,
        _RULE,
        r"\end{tabular} \footnotesize \par",
        r"\end{table}}",
    ]


def ranking(grid: Grid) -> list[str]:
    width = grid.ranking_width
    return [
        *_opening("Table Caption", r"\footnotesize"),
        "{\\centering \\begin{tabular}{rlll}\\\\",
        _RULE,
        "Resultset & Wins$-$ & Wins & Losses \\\\",
        "& Losses & & \\\\",
        _RULE,
        *(
            " & ".join([number, *(each.rjust(width) for each in counts)]) + "\\\\"
            for counts, number, _ in grid.ranking()
        ),
        _RULE,
        r"\end{tabular} \footnotesize \par}",
        r"\end{table}",
    ]


def _opening(caption: str, size: str) -> list[str]:
    return [r"\begin{table}[thb]", rf"\caption{{\label{{labelname}}{caption}}}", size]


def _escaped(name: str) -> str:
    first, *rest = name.translate(_ESCAPES).split("\0")
    return first + "".join(r"\textbackslash" + "{}" * part[:1].isalpha() + part for part in rest)
