"""Saving, opening and restoring the workspace, and asking before unsaved work is lost."""

from collections.abc import Callable
from datetime import datetime
from functools import partial
from pathlib import Path

from PySide6.QtCore import QObject, Signal
from PySide6.QtWidgets import QWidget

from core import storage
from core.results.saved import MODEL_SUFFIX, SETUP_SUFFIX, WORKSPACE_SUFFIX, SavedWorkspace
from core.support.errors import counted, listed
from explorer.shell.recovery import Autosave, RecoveryFile
from explorer.state.context import Context
from explorer.widgets.data_menus import note_recent
from explorer.widgets.file_dialogs import ask_to_open, ask_to_save, show_failure
from explorer.widgets.question import ask

WORKSPACE_FILES = f"Pukeko workspaces (*{WORKSPACE_SUFFIX})"

_Then = Callable[[], object]
_Opened = tuple[SavedWorkspace, tuple[str, ...]]


class WorkspaceFiles(QObject):
    """`core.storage` is imported where it is used, so that the window starts without it."""

    model_wanted = Signal(object)
    setup_wanted = Signal(object)
    renamed = Signal()
    """The workspace belongs to another file now, or to none."""

    def __init__(self, window: QWidget, context: Context) -> None:
        super().__init__(window)
        self._window, self._context, self._workspace = window, context, context.workspace
        self._tell = partial(show_failure, window, context)
        self.path: Path | None = None
        self.autosave = Autosave(self, context)

    def _belong_to(self, path: Path | None) -> None:
        self.path = path
        self.renamed.emit()

    # Asking first

    def before_closing(self, then: _Then) -> None:
        self._ask_first("closing", self._workspace.unsaved_work, then)

    def before_other_data(self, then: _Then) -> None:
        """Results outlast the data that they came from, so only the data is at stake."""

        def go_on() -> None:
            self._belong_to(None)  # or the next save would quietly replace the old data's steps in that file
            then()

        kept = " Your results stay either way." if self._workspace.runs else ""
        self._ask_first("opening other data", self._workspace.unsaved_data, go_on, kept)

    def _ask_first(self, doing: str, losses: list[str], then: _Then, kept: str = "") -> None:
        if not losses:
            then()
            return
        answers: dict[str, _Then] = {"Save workspace": partial(self.save, then), "Don't save": then}
        detail = f"You would lose {listed(losses)}.{kept}"
        ask(self._window, f"Save your work before {doing}?", detail, answers, "Cancel")

    # Saving

    def save(self, then: _Then = lambda: None) -> None:
        """`then` follows only if the file gets written."""
        if self.path:
            self._write(self.path, then)
        else:
            self.save_as(then)

    def save_as(self, then: _Then = lambda: None) -> None:
        name = (self.path or self._workspace.path or Path("workspace")).stem + WORKSPACE_SUFFIX
        if path := ask_to_save(self._window, self._context, "Save workspace", name, WORKSPACE_FILES):
            self._write(path, then)

    def _write(self, path: Path, then: _Then) -> None:
        snapshot, state = self._workspace.snapshot(), self._workspace.state

        def saved(notes: tuple[str, ...]) -> None:
            self._workspace.note_saved(snapshot)
            self._use(path, f"Saved the workspace as {path}", notes)
            if state == self._workspace.state:  # or what was done meanwhile would be lost unasked
                then()

        self._context.jobs.start(storage.write_workspace, snapshot, path, on_success=saved, on_failure=self._tell)

    # Opening

    def open_if_ours(self, path: Path) -> bool:
        """Open the file if it is a workspace, a model or an experiment's setup, and say whether it is."""
        suffix = Path(path.name.lower().removesuffix(".gz")).suffix
        if suffix == WORKSPACE_SUFFIX:
            self._open(path)
        elif suffix == MODEL_SUFFIX:
            self.model_wanted.emit(path)
        elif suffix == SETUP_SUFFIX:
            self.setup_wanted.emit(path)
        return suffix in (WORKSPACE_SUFFIX, MODEL_SUFFIX, SETUP_SUFFIX)

    def ask_for_workspace(self) -> None:
        if path := ask_to_open(self._window, self._context, "Open workspace", WORKSPACE_FILES, among_samples=False):
            self._open(path)

    def _open(self, path: Path) -> None:
        def show(opened: _Opened) -> None:
            self._workspace.restore(opened[0])
            self._workspace.note_saved(opened[0])
            self._use(path, f"Opened {path.name}: {counted(len(opened[0].runs), 'result')}", opened[1])

        self._read(path, show, is_own=False)

    def _read(self, path: Path, show: Callable[[_Opened], None], is_own: bool) -> None:
        """Ask about unsaved work only once the file has been read without fault."""

        def read(opened: _Opened) -> None:
            before = self._workspace.saved

            def go_on() -> None:
                # The answer may have been to save into this very file, and then what is on show is its content.
                if self._workspace.saved is before or not (self.path and self.path.resolve() == path.resolve()):
                    show(opened)

            self._ask_first("opening another workspace", self._workspace.unsaved_work, go_on)

        self._context.jobs.start(storage.read_workspace, path, is_own, on_success=read, on_failure=self._tell)

    def _use(self, path: Path, news: str, notes: tuple[str, ...]) -> None:
        self._belong_to(path)
        self._workspace.log(news)
        note_recent(self._context, path)
        if notes:
            self._tell("\n".join(notes))

    # After a crash

    def offer_recovery(self) -> None:
        if not (file := self.autosave.left_by_crash()):
            return
        time = datetime.fromtimestamp(file.path.stat().st_mtime)
        detail = f"Pukeko was not closed properly. It kept your work as it was at {time:%H:%M} on {time.day} {time:%B}."
        answers: dict[str, _Then] = {"Restore": partial(self._restore, file), "Discard": file.discard}
        ask(self._window, "Restore your unsaved work?", detail, answers, "Not now").rejected.connect(file.release)

    def _restore(self, file: RecoveryFile) -> None:
        def show(opened: _Opened) -> None:
            self._workspace.restore(opened[0])
            self.autosave.adopt(file)
            self._belong_to(None)
            self._workspace.log("Restored your work. It is not saved yet: use File, Save workspace.")

        self._read(file.path, show, is_own=True)
