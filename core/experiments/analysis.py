"""An experiment's results, sorted into a table of data sets by schemes, with a test in each cell."""

import math
import re
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

import numpy as np

from core.compat.arithmetic import ratio, total
from core.compat.quoting import quoted
from core.dataset.attribute import Attribute, Kind
from core.dataset.table import Dataset
from core.evaluation.t_test import PairedTest
from core.experiments.results_file import DATASET, FOLD, NO_VERSION, RUN, SCHEME_KEYS
from core.experiments.scores import TESTING_SIZE, TRAINING_SIZE
from core.support.arrays import Floats, Ints
from core.support.errors import OptionError, did_you_mean, shortened

SUMMARY, RANKING = "summary", "ranking"
MOST_CELLS = 100_000
_USUAL_FIELDS = ("Percent_correct", "Root_relative_squared_error")
_PACKAGES = re.compile(r"weka\.(?:classifiers|filters|attributeSelection)\.")
_LESS_IS_BETTER = re.compile(r"error|incorrect|unclassified|false_|time|size|measureNum|scheme_entropy", re.IGNORECASE)


class Standing(NamedTuple):
    """How often a column is significantly higher than another, and lower."""

    column: int
    wins: int
    losses: int


@dataclass(frozen=True, eq=False, repr=False)
class Analysis:
    """A *line* of the table is a data set and a *column* a scheme, unless the keys differ. Both count from 0."""

    results: Dataset
    field: str = ""
    base: int | str = 0
    """A column, `SUMMARY` or `RANKING`."""
    significance: float = 0.05
    is_corrected: bool = True
    line_keys: tuple[str, ...] = (DATASET,)
    column_keys: tuple[str, ...] = SCHEME_KEYS
    sort_by: str = ""
    hidden: frozenset[int] = frozenset()
    """Columns that are not displayed."""

    def __post_init__(self) -> None:
        fields = numeric_fields(self.results)
        if not self.field:
            object.__setattr__(self, "field", default_field(self.results))
        for name in filter(None, (self.field, self.sort_by)):
            if name not in fields:
                raise OptionError(
                    f"The results have no numeric column '{shortened(name)}'.{did_you_mean(name, fields)}"
                )
        if not 0 < self.significance < 1:
            raise OptionError(f"The significance lies between 0 and 1, such as 0.05, but it is {self.significance}.")
        if len(self.line_names) * len(self.column_names) > MOST_CELLS:
            raise OptionError(f"Those rows and columns make a table of over {MOST_CELLS:,} cells. Choose other keys.")
        if self.base not in (SUMMARY, RANKING, *range(len(self.column_names))):
            raise OptionError(f"The test base is {SUMMARY}, {RANKING}, or a number from 1 to {len(self.column_names)}.")

    def __repr__(self) -> str:
        return f"<Analysis of {self.field}>"

    @cached_property
    def _lines(self) -> tuple[list[str], Ints]:
        return _groups(self.results, self.line_keys)

    @cached_property
    def _columns(self) -> tuple[list[str], Ints]:
        return _groups(self.results, self.column_keys)

    @cached_property
    def line_names(self) -> list[str]:
        return [name.removeprefix("weka.classifiers.") for name in self._lines[0]]

    @cached_property
    def column_names(self) -> list[str]:
        return [_PACKAGES.sub("", name) for name in self._columns[0]]

    @property
    def base_column(self) -> int:
        return self.base if isinstance(self.base, int) else 0

    @property
    def is_less_better(self) -> bool:
        """Then `v` marks the worse scheme."""
        return _LESS_IS_BETTER.search(self.field) is not None

    @cached_property
    def shown_columns(self) -> list[int]:
        """In a table, the base comes first."""
        shown = [column for column in range(len(self.column_names)) if column not in self.hidden]
        return list(dict.fromkeys([self.base, *shown])) if isinstance(self.base, int) else shown

    @cached_property
    def shown_lines(self) -> list[int]:
        lines = list(range(len(self.line_names)))
        if not self.sort_by:
            return lines
        means = [_mean(self.values(line, self.base_column, self.sort_by)) for line in lines]
        return list(np.argsort(means, kind="stable").tolist())

    @cached_property
    def _cells(self) -> list[Ints]:
        """The rows of results in each, by run and fold. So two cells are paired by position."""
        present = {attribute.name for attribute in self.results.attributes}
        cells = self._lines[1] * len(self.column_names) + self._columns[1]
        order = np.lexsort([*(self.results.column(key) for key in (FOLD, RUN) if key in present), cells])
        return np.split(order, cells[order].searchsorted(np.arange(1, len(self.line_names) * len(self.column_names))))

    def rows(self, line: int, column: int) -> Ints:
        return self._cells[line * len(self.column_names) + column]

    def values(self, line: int, column: int, field: str = "") -> Floats:
        return self.results.column(field or self.field)[self.rows(line, column)]

    def overlap(self, line: int, base: int) -> tuple[float, float]:
        """The sizes of all the base's test sets, and of its training sets; both 0 if there is no correction."""
        if not self.is_corrected or not {TESTING_SIZE, TRAINING_SIZE} <= set(numeric_fields(self.results)):
            return 0, 0
        return float(total(self.values(line, base, TESTING_SIZE))), float(total(self.values(line, base, TRAINING_SIZE)))

    @cached_property
    def _tests(self) -> dict[tuple[int, int, int], PairedTest | None]:
        return {}

    def test(self, line: int, column: int, base: int | None = None) -> PairedTest | None:
        """None if the two cells cannot be paired: one is absent, shorter, or has no values."""
        base = self.base_column if base is None else base
        if (line, column, base) not in self._tests:
            first, second = self.values(line, base), self.values(line, column)
            overlap = float(ratio(*self.overlap(line, base), otherwise=0))
            found = PairedTest.of(first, second, overlap, self.significance) if len(first) == len(second) else None
            self._tests[line, column, base] = found or None
        return self._tests[line, column, base]

    def tally(self, column: int) -> tuple[int, int, int]:
        """How many lines have `v`, no mark, and `*`."""
        marks = [test.mark for line in self.shown_lines if (test := self.test(line, column))]
        return marks.count("v"), marks.count(" "), marks.count("*")

    def average(self, column: int) -> float:
        return _mean(np.array([test.shown.mean for line in self.shown_lines if (test := self.test(line, column))]))

    @cached_property
    def higher(self) -> tuple[Ints, Ints]:
        """At (i, j), on how many lines column j has a higher mean than column i; and on how many significantly."""
        count = len(self.column_names)
        at_all, significantly = np.zeros((2, count, count), dtype=np.intp)
        for first, second in zip(*(each.tolist() for each in np.triu_indices(count, 1)), strict=True):
            for line in range(len(self.line_names)):
                if (test := self.test(line, second, first)) and abs(test.difference.mean) > 0:
                    place = (first, second) if test.difference.mean > 0 else (second, first)
                    at_all[place] += 1
                    significantly[place] += test.mark != " "
        return at_all, significantly

    @property
    def ranking(self) -> list[Standing]:
        """The most wins over losses first and, of equals, the later column."""
        wins, losses = self.higher[1].sum(axis=0).tolist(), self.higher[1].sum(axis=1).tolist()
        standings = [Standing(column, wins[column], losses[column]) for column in self.shown_columns]
        return sorted(standings, key=lambda each: (each.wins - each.losses, each.column), reverse=True)

    def numbered_cell(self, line: int, column: int) -> tuple[int, int]:
        """The place of a cell that is given by its numbers, from 1."""
        if not (1 <= line <= len(self.line_names) and 1 <= column <= len(self.column_names)):
            raise OptionError(
                f"The lines go from 1 to {len(self.line_names)}, and the columns from 1 to {len(self.column_names)}."
            )
        return line - 1, column - 1

    def as_dataset(self) -> Dataset:
        """A row for each cell that has a test."""
        names = ("Pairs", "Mean", "Deviation", "Difference", "t", "p")
        attributes = [
            Attribute("Dataset", Kind.STRING, tuple(self.line_names)),
            Attribute("Resultset", Kind.STRING, tuple(self.column_names)),
            *map(Attribute, names),
            Attribute("Mark", Kind.NOMINAL, ("v", "*")),
        ]
        rows = [
            [
                line,
                column,
                len(test),
                *test.shown,
                test.difference.mean,
                test.t,
                test.p,
                {"v": 0, "*": 1}.get(test.mark, math.nan),
            ]
            for line in self.shown_lines
            for column in self.shown_columns
            if (test := self.test(line, column))
        ]
        return Dataset.from_columns(
            "analysis", attributes, np.array(rows, dtype=np.float64).reshape(-1, len(attributes)).T.copy()
        )

    @property
    def remarks(self) -> list[str]:
        """What a reader could take the wrong way."""
        lines, columns = self.shown_lines, self.shown_columns
        tests = [self.test(line, column) for line in lines for column in columns]
        is_uneven = any(len({len(self.rows(line, column)) for column in columns}) > 1 for line in lines)
        found = {
            f"v means higher, not better: for {self.field}, lower is usually better.": self.is_less_better,
            "With a single run there is no test: every difference gets a mark.": any(
                len(test) == 1 for test in tests if test
            ),
            "A cell is empty where runs are lacking, so that they cannot be paired with the base's.": is_uneven,
            f"The base has no values of {self.field}. Choose another.": not any(tests) and not is_uneven,
            "These columns are different data sets, whose folds are not pairs, so the marks mean little.": (
                DATASET in self.column_keys
            ),
            "The plain test takes folds to be independent. They are not, so it finds too many differences.": (
                not self.is_corrected
            ),
        }
        return [remark for remark, applies in found.items() if applies]


def numeric_fields(results: Dataset) -> list[str]:
    return [attribute.name for attribute in results.attributes if attribute.is_numeric]


def default_field(results: Dataset) -> str:
    fields = numeric_fields(results)
    return next((name for name in (*_USUAL_FIELDS, *fields) if name in fields), _USUAL_FIELDS[0])


def _groups(results: Dataset, keys: Sequence[str]) -> tuple[list[str], Ints]:
    """The names of the groups of rows that agree in these keys, in order of first appearance, and each row's group."""
    chosen = [index for index, attribute in enumerate(results.attributes) if attribute.name in keys]
    if not chosen:
        raise OptionError("Choose at least one key for the rows, and one for the columns.")
    values = results.block(chosen)
    _, firsts, groups = np.unique(np.nan_to_num(values, nan=-math.pi), axis=1, return_index=True, return_inverse=True)
    names = []
    for row in np.sort(firsts)[:MOST_CELLS].tolist():
        texts = (results.attributes[index].text(value) for index, value in zip(chosen, values[:, row], strict=True))
        names.append(" ".join(quoted(text) for text in texts if text != NO_VERSION or len(chosen) == 1))
    return names, firsts.argsort().argsort()[groups.ravel()]


def _mean(values: Floats) -> float:
    known = values[~np.isnan(values)]
    return float(ratio(total(known), len(known)))
