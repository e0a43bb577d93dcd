"""`pukeko run` and `pukeko explain` for an attribute evaluator."""

from core import documents, results
from core.cli.commands import Command
from core.dataset.table import Dataset
from core.evaluation.modes import CrossValidation
from core.evaluation.selection import fitting_search, fold_obstacles, select, select_in_folds
from core.evaluation.selection_text import folds_text, selection_text
from core.scheme.base import refuse
from core.scheme.kinds.selection import Evaluator, Search, Transformer
from core.scheme.options import integer, nested, text
from core.scheme.registry import built_in
from core.support import progress
from core.support.errors import OptionError

_NOT_GIVEN = built_in("BestFirst", Search)


class SelectCommand(Command):
    input_file: str = text("-i", help="The data: a file, or the name of a sample.")
    search: Search = nested(
        "-s", _NOT_GIVEN, base=Search, help="The search. For an evaluator of single attributes, the default is Ranker."
    )
    class_attribute: str = text(
        "-c",
        label="class",
        help="The class attribute: its number from 1, its name, first or last. Without it, the last; but "
        "PrincipalComponents then has no class.",
    )
    folds: int = integer("-x", 0, least=0, help="Select in each of this many folds, to see how steady the choice is.")
    seed: int = integer("-n", 1, help="Seeds the dealing of rows into folds.")

    def run(self, scheme: Evaluator, typed_options: list[str]) -> str:
        data = self._data(scheme)
        search = self._search(scheme)
        mode = self._mode
        refuse(fold_obstacles(scheme, data, mode) if mode else [])
        share = 1 / (1 + self.folds)
        with progress.stage(0, share, "Selecting attributes"):
            report = selection_text(select(scheme, search, data))
        with progress.stage(share, 1):
            return report + (folds_text(select_in_folds(scheme, search, data, mode)) if mode else "")

    def _data(self, scheme: Evaluator) -> Dataset:
        if not self.input_file:
            raise OptionError(f"Name the data with -i, as in: {scheme.short_name()} -i iris")
        usual = "" if isinstance(scheme, Transformer) else "last"
        return self._open(self.input_file, self.class_attribute or usual)

    def _search(self, scheme: Evaluator) -> Search:
        return fitting_search(scheme) if self.search is _NOT_GIVEN else self.search

    @property
    def _mode(self) -> CrossValidation | None:
        return CrossValidation(self.folds, self.seed) if self.folds else None


class ExplainSelectionCommand(SelectCommand):
    def run(self, scheme: Evaluator, typed_options: list[str]) -> str:
        request = results.SelectionRequest(scheme, self._data(scheme), self._search(scheme), self._mode)
        return documents.document_text(request.run().working()).rstrip("\n")
