"""A run of the Select attributes tab."""

from collections.abc import Iterable
from dataclasses import dataclass

from core import explain
from core.compat.numbers import rounded
from core.dataset.table import Dataset
from core.documents.blocks import Document
from core.evaluation.modes import CrossValidation
from core.evaluation.selection import FoldSelections, Selection, fold_obstacles, obstacles, select, select_in_folds
from core.evaluation.selection_text import folds_text, selection_text
from core.results.base import Request, Result, class_flags
from core.results.reports.classifier_output import data_lines, labelled_lines
from core.scheme.capabilities import Problem
from core.scheme.kinds.filter import Filter
from core.scheme.kinds.selection import Evaluator, Search
from core.scheme.registry import built_in
from core.support import progress
from core.support.errors import DataError, shortened

MOST_WORKED = 100  # attributes
_MOST_IN_A_REPORT = 4


@dataclass(frozen=True, eq=False, repr=False)
class SelectionResult(Result):
    stored_as = "SelectOutput"

    request: "SelectionRequest"
    data: Dataset
    outcome: Selection | FoldSelections

    @property
    def selection(self) -> Selection:
        if not isinstance(self.outcome, Selection):
            raise DataError("Each fold of a cross-validation selects its own attributes. Use the full training set.")
        return self.outcome

    @property
    def selected(self) -> list[str]:
        """The names, in the order of the report."""
        return self.selection.names

    @property
    def merits(self) -> dict[str, float]:
        """Of a ranking, best first. Empty for a subset."""
        pairs = zip(*ranking, strict=True) if (ranking := self.selection.found.ranking) else []
        return {self.outcome.header.attributes[index].name: float(merit) for index, merit in pairs}

    @property
    def reduced(self) -> Dataset:
        """The selected attributes, and then the class."""
        return self.selection.reduction(self.data)

    @property
    def transformed(self) -> Dataset:
        """All the attributes that a transformer made, selected or not, and then the class."""
        if not (transformation := self.selection.transformation):
            raise DataError(f"{self.request.scheme.short_name()} makes no new attributes. PrincipalComponents does.")
        return transformation.apply(self.data)

    @property
    def explained(self) -> list[int]:
        """The attributes that have a working of their own, best first."""
        if isinstance(self.outcome, FoldSelections):
            return self.outcome.by_mean_rank if self.outcome.is_ranking else []
        ranking = None if self.outcome.evaluator.judges_subsets else self.outcome.found.ranking
        return ranking.attributes.tolist() if ranking else []

    def _shapes(self) -> Iterable[object]:
        transformation = self.outcome.transformation if isinstance(self.outcome, Selection) else None
        return [self.outcome, transformation] if transformation else [self.outcome]

    def figures(self) -> Document:
        return explain.selection_chart(self.outcome, self.outcome.header)

    def working(self, brief: bool = False) -> Document:
        most = _MOST_IN_A_REPORT if brief else MOST_WORKED
        return explain.selection_working(self.outcome, self.data, self.explained[:most])

    def working_of(self, attribute: int | None) -> Document:
        return explain.selection_working(self.outcome, self.data, [] if attribute is None else [attribute])


@dataclass(frozen=True, eq=False)
class SelectionRequest(Request):
    stored_as = "SelectRequest"

    scheme: Evaluator
    search: Search
    mode: CrossValidation | None = None
    """None for the full training set."""

    @property
    def test(self) -> str:
        return self.search.short_name() + (f", {self.mode}" if self.mode else "")

    @property
    def as_filter(self) -> Filter:
        return built_in("AttributeSelection", Filter, evaluator=self.scheme, search=self.search)

    def problems(self) -> list[Problem]:
        found = obstacles(self.scheme, self.search, self.data)
        return found or (fold_obstacles(self.scheme, self.data, self.mode) if self.mode else [])

    def information(self) -> str:
        lines = [("Evaluator:", self.scheme.command), ("Search:", self.search.command), *data_lines(self.data)]
        mode = f"{self.mode.folds}-fold cross-validation" if self.mode else "evaluate on all training data"
        return f"=== Run information ===\n\n{labelled_lines(lines)}Evaluation mode:    {mode}\n\n"

    def run(self) -> SelectionResult:
        outcome: Selection | FoldSelections
        if self.mode:
            outcome = select_in_folds(self.scheme, self.search, self.data, self.mode)
            text = folds_text(outcome)
        else:
            with progress.stage(0, 1, "Selecting attributes"):
                outcome = select(self.scheme, self.search, self.data)
            text = selection_text(outcome)
        return SelectionResult(self, f"{self.information()}{text}\n", _headline(outcome), self.data, outcome)

    def python(self) -> list[str]:
        mode = f", pukeko.{self.mode!r}" if self.mode else ""
        call = f"pukeko.select_attributes({self.scheme.line!r}, {self.search.line!r}, data{mode})"
        return [f"result = {call}", "print(pukeko.report(result))"]

    def flags(self, data_file: str, test_file: str) -> list[str]:
        folds = ["-x", str(self.mode.folds), "-n", str(self.mode.seed)] if self.mode else []
        return ["-i", data_file, *class_flags(self.data), "-s", self.search.line, *folds]


def _headline(outcome: Selection | FoldSelections) -> str:
    header = outcome.header
    if isinstance(outcome, Selection):
        kept = outcome.attributes
        is_ranking = outcome.found.ranking and not outcome.evaluator.judges_subsets
        if outcome.transformation or not (kept and is_ranking and len(kept) == len(header.predictors)):
            return f"{len(kept)} of {len(header.predictors)} kept"
    elif not (outcome.is_ranking and (kept := outcome.by_mean_rank)):
        return f"{rounded(outcome.times_selected.sum() / outcome.mode.folds, 1)} kept on average"
    return f"{shortened(header.attributes[kept[0]].name, 14)} first"
