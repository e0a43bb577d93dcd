"""The four items of a result menu that deal with a model."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from PySide6.QtWidgets import QMenu

from core.evaluation.modes import SuppliedTestSet
from core.results.base import Request, Run
from core.results.classify import ClassifyOutput
from core.results.cluster import SavedClustering
from core.results.loaded import Reevaluation
from core.results.saved import MODEL_SUFFIX, SavedModel
from core.scheme.base import Scheme
from explorer.state.context import Context
from explorer.tabs.common.mode_panel import ModePanel, SuppliedSetPanel
from explorer.tabs.common.run_tab import RunTab
from explorer.widgets.basics import add_item
from explorer.widgets.file_dialogs import ask_to_open, ask_to_save, save_in_worker, show_failure

MODEL_FILES = f"Model files (*{MODEL_SUFFIX})"


class ModelItems:
    """`core.storage` is imported where it is used, so that the window starts without it."""

    def __init__(
        self, tab: RunTab, context: Context, modes: SuppliedSetPanel, use_scheme: Callable[[Scheme], None]
    ) -> None:
        self._tab, self._context, self._modes, self._use_scheme = tab, context, modes, use_scheme
        self._tell = partial(show_failure, tab, context)

    def _saved(self, run: Run) -> SavedModel | SavedClustering | None:
        """What goes into the run's model file. None if it made no model."""
        raise NotImplementedError

    def _reevaluation(self, run: Run, test: SuppliedTestSet) -> Request:
        raise NotImplementedError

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
        from core.storage.files import read_model_as_run

        self._context.jobs.start(read_model_as_run, path, on_success=self._show, on_failure=self._tell)

    def _show(self, loaded: tuple[Run, tuple[str, ...]]) -> None:
        run, notes = loaded
        self._context.workspace.show_run(run)
        self._context.workspace.log(f"Loaded {run.request.scheme} from {run.source.path.name}")
        self._tab.wants_attention.emit()
        if notes:
            self._tell("\n".join(notes))

    def _save(self, run: Run) -> None:
        from core.storage.files import write_model

        name = f"{run.request.scheme.short_name()}-{run.source.path.stem}{MODEL_SUFFIX}"
        if (saved := self._saved(run)) and (
            path := ask_to_save(self._tab, self._context, "Save model", name, MODEL_FILES)
        ):
            save_in_worker(self._tab, self._context, write_model, saved, path)

    def _reevaluate(self, run: Run) -> None:
        assert self._modes.test_set is not None
        request = self._reevaluation(run, self._modes.test_set)
        if problems := request.problems():
            self._tell(problems[0].message)
        else:
            self._tab.run(run.source, request)

    def _reapply(self, run: Run) -> None:
        self._use_scheme(run.request.scheme)
        self._context.workspace.log(f"The {run.family.noun} is now {run.request.scheme}")


class ClassifierItems(ModelItems):
    def _saved(self, run: Run) -> SavedModel | None:
        return SavedModel.of(run) if isinstance(run.output, ClassifyOutput) else None

    def _reevaluation(self, run: Run, test: SuppliedTestSet) -> Request:
        assert isinstance(self._modes, ModePanel)
        saved, more, file = SavedModel.of(run), self._modes.more, run.request.model_file
        return Reevaluation(
            saved.scheme, saved.model.header, saved.model, file, test, more.report, more.keep_predictions
        )
