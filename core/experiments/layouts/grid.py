"""What all the layouts print, as texts."""

import math
import re
from dataclasses import dataclass
from string import ascii_lowercase
from typing import NamedTuple

from core.compat.numbers import rounded
from core.experiments.analysis import Analysis

NAME_WIDTH = 25
TALLY_NAME = "(v/ /*)"
SUMMARY_TITLE = "(No. of datasets where [col] >> [row])"
_FILTER_NAMES = re.compile(r"-(?:weka\.filters|unsupervised|supervised)\..*", re.DOTALL)


@dataclass(frozen=True)
class Style:
    """The choices of Output Format, and Show std. deviations."""

    format: str = "text"
    has_deviations: bool = False
    mean_decimals: int = 2
    deviation_decimals: int = 2
    has_average: bool = False
    drops_filter_names: bool = False


class Cell(NamedTuple):
    """All three are empty where there is nothing to compare."""

    mean: str = ""
    deviation: str = ""
    mark: str = ""


class Line(NamedTuple):
    name: str
    pairs: int
    cells: list[Cell]


class Grid:
    """The displayed lines and columns. In a table, the first column is the base."""

    def __init__(self, analysis: Analysis, style: Style) -> None:
        self.analysis = analysis
        self.style = style
        self.numbers = [f"({column + 1})" for column in analysis.shown_columns]
        self.names = [self._name(analysis.column_names[column]) for column in analysis.shown_columns]

    def _name(self, name: str) -> str:
        return _FILTER_NAMES.sub("", name) if self.style.drops_filter_names else name

    @property
    def key(self) -> list[tuple[str, str]]:
        """Each column's number and name, in numerical order."""
        return [
            pair
            for _, pair in sorted(
                zip(self.analysis.shown_columns, zip(self.numbers, self.names, strict=True), strict=True)
            )
        ]

    def lines(self) -> list[Line]:
        return [self._line(line) for line in self.analysis.shown_lines]

    def _line(self, line: int) -> Line:
        tests = {column: self.analysis.test(line, column) for column in self.analysis.shown_columns}
        cells = [
            Cell(
                _padded(test.shown.mean, self.style.mean_decimals),
                _padded(test.shown.deviation, self.style.deviation_decimals),
                test.mark,
            )
            if test
            else Cell()
            for test in tests.values()
        ]
        counts = [len(test) for _, test in sorted(tests.items()) if test]
        return Line(self._name(self.analysis.line_names[line]), counts[-1] if counts else 0, cells)

    def averages(self) -> list[Line]:
        """One line, if it is wanted."""
        means = map(self.analysis.average, self.analysis.shown_columns if self.style.has_average else ())
        cells = [Cell("" if math.isnan(mean) else _padded(mean, self.style.mean_decimals)) for mean in means]
        return [Line("Average", 0, cells)] if cells else []

    def tallies(self) -> list[str]:
        """Empty for the base."""
        return ["", *("({}/{}/{})".format(*self.analysis.tally(column)) for column in self.analysis.shown_columns[1:])]

    @property
    def letters(self) -> list[str]:
        return [ascii_lowercase[column % 26] for column in self.analysis.shown_columns]

    def summary(self) -> list[list[str]]:
        at_all, significantly = self.analysis.higher
        shown = self.analysis.shown_columns
        return [["-" if i == j else f"{at_all[i, j]} ({significantly[i, j]})" for j in shown] for i in shown]

    @property
    def summary_width(self) -> int:
        return 2 * len(str(max(len(self.analysis.column_names), len(self.analysis.line_names)))) + 3

    def ranking(self) -> list[tuple[list[str], str, str]]:
        """For each column: wins less losses, wins and losses; its number; its name."""
        places = {column: place for place, column in enumerate(self.analysis.shown_columns)}
        return [
            ([str(wins - losses), str(wins), str(losses)], self.numbers[places[column]], self.names[places[column]])
            for column, wins, losses in self.analysis.ranking
        ]

    @property
    def ranking_width(self) -> int:
        return max([3, *(1 + len(str(max(each.wins, each.losses))) for each in self.analysis.ranking)])


def _padded(value: float, decimals: int) -> str:
    text = rounded(value, decimals)
    if not math.isfinite(value) or not decimals:
        return text
    whole, _, fraction = text.partition(".")
    return f"{whole}.{fraction.ljust(decimals, '0')}"
