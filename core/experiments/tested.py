"""An analysis as a script and the command line ask for it."""

from collections.abc import Sequence
from dataclasses import dataclass
from os import PathLike

from core.dataset.arguments import as_dataset
from core.dataset.table import Data, Dataset
from core.documents.text import Working
from core.experiments.analysis import Analysis
from core.experiments.layouts.grid import Style
from core.experiments.output import analysis_text
from core.experiments.ranks import ranks_working
from core.experiments.results_file import DATASET, SCHEME_KEYS, check_results, read_results
from core.experiments.working import cell_working
from core.support.notebook import DrawsItself
from core.support.writing import FilePath


@dataclass(frozen=True, repr=False)
class Tested(DrawsItself):
    """An analysis, for a script. Its lines and columns count from 1, as they are printed."""

    analysis: Analysis

    def __str__(self) -> str:
        return self.text()

    def __repr__(self) -> str:
        return repr(self.analysis)

    def text(self, format: str = "text", *, std_devs: bool = False) -> str:
        return analysis_text(self.analysis, Style(format, std_devs))

    def table(self) -> Dataset:
        """A row for each cell."""
        return self.analysis.as_dataset()

    def working(self, line: int, column: int) -> Working:
        return Working(cell_working(self.analysis, *self.analysis.numbered_cell(line, column)))

    def ranks(self) -> Working:
        return Working(ranks_working(self.analysis))


def analyse(
    results: "Data | FilePath",
    *,
    field: str | None = None,
    base: int | str = 1,
    significance: float = 0.05,
    corrected: bool = True,
    swap: bool = False,
    rows: Sequence[str] = (),
    columns: Sequence[str] = (),
    sort_by: str | None = None,
    hide: Sequence[int] = (),
) -> Tested:
    """Test each scheme against the `base` on each data set. That is a column from 1, "summary" or "ranking".

    `rows` and `columns` name the keys that make the table's lines and columns. `hide` has columns, from 1.
    """
    if isinstance(results, str | PathLike):
        table = read_results(results)
    else:
        check_results(table := as_dataset(results, "results"), table.relation)
    keys = (tuple(rows) or (DATASET,), tuple(columns) or SCHEME_KEYS)[:: -1 if swap else 1]
    chosen = base - 1 if isinstance(base, int) else base.lower()
    hidden = frozenset(column - 1 for column in hide)
    return Tested(
        Analysis(table, field or "", chosen, significance, corrected, keys[0], keys[1], sort_by or "", hidden)
    )
