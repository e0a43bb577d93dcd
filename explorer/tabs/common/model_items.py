"""The four items of a result menu that deal with a model."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Any, Generic, TypeVar

from PySide6.QtWidgets import QMenu

from core import storage
from core.evaluation.modes import SuppliedTestSet
from core.results.base import Request
from core.results.cluster import SavedClustering
from core.results.run import Run
from core.results.saved import MODEL_SUFFIX, SavedModel
from core.scheme.base import Scheme
from explorer.state.context import Context
from explorer.tabs.common.mode_panel import SuppliedSetPanel
from explorer.tabs.common.run_tab import RunTab
from explorer.widgets.basics import add_item
from explorer.widgets.file_dialogs import ask_to_open, ask_to_save, save_in_worker, show_failure

MODEL_FILES = f"Model files (*{MODEL_SUFFIX})"


_Saved = TypeVar("_Saved", bound=SavedModel | SavedClustering)


class ModelItems(Generic[_Saved]):
    def __init__(
        self,
        tab: RunTab[Any],
        context: Context,
        modes: SuppliedSetPanel,
        use_scheme: Callable[[Scheme], None],
        saved: Callable[[Run], _Saved | None],
        reevaluation: Callable[[_Saved, Path | None, SuppliedTestSet], Request],
    ) -> None:
        """`saved` gives what goes into a run's model file, and `reevaluation` the request to test that again."""
        self._saved = saved
        self._reevaluation = reevaluation
        self._tab = tab
        self._context = context
        self._modes = modes
        self._use_scheme = use_scheme
        self._tell = partial(show_failure, tab, context)

    def add_to(self, menu: QMenu, run: Run | None) -> None:
        no_run = "Right-click a result for this." if run is None else ""
        no_model = no_run or ("This run made no model." if not run or not self._saved(run) else "")
        no_test = "Choose Supplied test set, and a file with Set..., first." if self._modes.test_set is None else ""
        menu.addAction("Load model", self.ask_for_model)
        for text, action, why_not in (
            ("Save model", self._save, no_model),
            ("Re-evaluate model on current test set", self._reevaluate, no_model or no_test),
            ("Re-apply this model's configuration", self._reapply, no_run),
        ):
            add_item(menu, text, partial(action, run) if run else lambda: None, why_not)
        menu.addSeparator()

    def ask_for_model(self) -> None:
        if path := ask_to_open(self._tab, self._context, "Load model", MODEL_FILES, among_samples=False):
            self.load(path)

    def load(self, path: Path) -> None:
        self._context.jobs.start(storage.read_model_as_run, path, on_success=self._show, on_failure=self._tell)

    def _show(self, loaded: tuple[Run, tuple[str, ...]]) -> None:
        run, notes = loaded
        self._context.workspace.show_run(run)
        self._context.workspace.log(f"Loaded {run.request.scheme} from {run.source.path.name}")
        self._tab.wants_attention.emit()
        if notes:
            self._tell("\n".join(notes))

    def _save(self, run: Run) -> None:
        name = f"{run.request.scheme.short_name()}-{run.source.path.stem}{MODEL_SUFFIX}"
        saved = self._saved(run)
        if saved and (path := ask_to_save(self._tab, self._context, "Save model", name, MODEL_FILES)):
            save_in_worker(self._tab, self._context, storage.write_model, saved, path)

    def _reevaluate(self, run: Run) -> None:
        saved = self._saved(run)
        test = self._modes.test_set
        if saved is None or test is None:  # the menu item is grey then
            return
        request = self._reevaluation(saved, run.request.model_file, test)
        if problems := request.problems():
            # A file that cannot be meant as it is may still be meant raw. The result then says so.
            request = request.with_test_set(replace(test, is_raw=True))
            if not request.data.history or request.problems():
                self._tell(problems[0].message)
                return
        self._tab.run(run.source, request)

    def _reapply(self, run: Run) -> None:
        self._use_scheme(run.request.scheme)
        self._context.workspace.log(f"The {run.family.noun} is now {run.request.scheme}")
