"""An analysis as a script and the command line ask for it."""

from dataclasses import dataclass

from core.dataset.table import Dataset
from core.documents.text import document_text
from core.experiments.analysis import Analysis
from core.experiments.layouts.grid import Style
from core.experiments.output import analysis_text
from core.experiments.ranks import ranks_working
from core.experiments.results_file import DATASET, SCHEME_KEYS, check_results, read_results
from core.experiments.working import cell_working
from core.support.writing import FilePath


@dataclass(frozen=True, repr=False)
class Tested:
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

    def working(self, line: int, column: int) -> str:
        return document_text(cell_working(self.analysis, *self.analysis.numbered_cell(line, column)))

    def ranks(self) -> str:
        return document_text(ranks_working(self.analysis))


def analyse(
    results: Dataset | FilePath,
    *,
    field: str | None = None,
    base: int | str = 1,
    significance: float = 0.05,
    corrected: bool = True,
    swap: bool = False,
) -> Tested:
    """Test each scheme against the `base` on each data set. That is a column from 1, "summary" or "ranking"."""
    if isinstance(results, Dataset):
        check_results(results, results.relation)
    keys = ((DATASET,), SCHEME_KEYS)[:: -1 if swap else 1]
    table = results if isinstance(results, Dataset) else read_results(results)
    chosen = base - 1 if isinstance(base, int) else base.lower()
    return Tested(Analysis(table, field or "", chosen, significance, corrected, keys[0], keys[1]))
