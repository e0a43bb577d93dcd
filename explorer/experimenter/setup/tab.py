"""The Setup tab. Each change is checked, and kept for the next time."""

from contextlib import suppress
from dataclasses import replace
from functools import partial
from pathlib import Path

from PySide6.QtCore import QSignalBlocker, Signal
from PySide6.QtWidgets import QPlainTextEdit, QWidget

from core.experiments.design import Setup
from core.experiments.scripts import setup_script
from core.results.saved import SETUP_SUFFIX
from core.storage.experiment_folder import ExperimentFolder, Readiness
from core.storage.setups import read_setup, write_setup
from core.support.errors import OptionError
from explorer.experimenter.setup.algorithms import AlgorithmList
from explorer.experimenter.setup.datasets import DatasetList
from explorer.experimenter.setup.design_panels import DesignPanels
from explorer.jobs.latest import LatestJob
from explorer.state.context import Context
from explorer.viewers.copy_as import COPIED, COPY_AS_PYTHON, copy_script
from explorer.widgets.basics import MARGIN, ElidedLabel, button, column, named, panel, row
from explorer.widgets.file_dialogs import ask_to_open, ask_to_save, save_in_worker
from explorer.widgets.notice import Notice

_OWN_SETUPS = f"Experiment setups (*{SETUP_SUFFIX})"
_ANY_SETUPS = f"Experiment setups (*{SETUP_SUFFIX} *.xml *.exp)"
_MOST_LINES = 4


class SetupTab(QWidget):
    checked = Signal(object)
    """The setup's `Readiness`."""

    def __init__(self, context: Context, folder: ExperimentFolder) -> None:
        super().__init__()
        self._context, self._folder = context, folder
        self._opened = Setup()  # which keeps the settings that have no control
        self._design, self._data, self._schemes = DesignPanels(context), DatasetList(context), AlgorithmList(context)
        self._notes = named("Your notes", QPlainTextEdit(tabChangesFocus=True))
        self._notes.setProperty("role", "field")
        self._notes.setMaximumHeight(70)
        self._notes_button = button("Notes")
        self._notes_button.setCheckable(True)
        self._notes_button.toggled.connect(self._notes.setVisible)
        self._news, self._findings, self._size = Notice(), Notice(), named("Size", ElidedLabel("muted"))
        self._check = LatestJob(self, context.jobs, self._report, self._refuse)
        copy = button(COPY_AS_PYTHON, self._copy, tip="A script that runs this experiment")
        files = row(
            button("Open...", self._ask_to_open), button("Save...", self._save), button("New", self._new), None, copy
        )
        lists = row(panel("Datasets", column(self._data)), panel("Algorithms", column(self._schemes)))
        lists.setStretch(0, 1)
        lists.setStretch(1, 1)
        foot = row(self._notes_button, self._size, grow=self._size)
        parts = files, self._news, self._design, lists, self._findings, self._notes, foot
        self.setLayout(column(*parts, grow=lists, margin=MARGIN))
        self._notes.hide()
        self._show(Setup())
        for signal in (self._design.changed, self._data.changed, self._schemes.changed, self._notes.textChanged):
            signal.connect(self.check)

    def setup(self) -> Setup:
        """Raises OptionError."""
        for scheme in self._schemes.items:
            if lacking := self._context.registry.package_needed_by(scheme):
                raise lacking
        return self._design.filled_in(self._lists())

    def _lists(self) -> Setup:
        schemes, data = tuple(self._schemes.items), tuple(self._data.items)
        return replace(self._opened, schemes=schemes, data=data, notes=self._notes.toPlainText())

    def check(self) -> None:
        try:
            self._check.ask(self._folder.keep_and_check, self.setup())
        except OptionError as error:
            self._check.cancel()
            self._refuse(str(error))

    def open(self, path: Path) -> None:
        def show(read: tuple[Setup, tuple[str, ...]]) -> None:
            self._replace(
                read[0],
                " ".join(["This is the setup that you had last." if is_own else f"Opened {path.name}.", *read[1]]),
            )

        is_own = path == self._folder.setup_file
        failed = partial(self._news.announce, role="error")
        self._context.jobs.start(read_setup, path, is_own, on_success=show, on_failure=failed, owner=self)

    def _show(self, setup: Setup) -> None:
        self._opened = setup
        with (
            QSignalBlocker(self._design),
            QSignalBlocker(self._data),
            QSignalBlocker(self._schemes),
            QSignalBlocker(self._notes),
        ):
            self._design.show_setup(setup)
            self._data.set_items(setup.data)
            self._schemes.set_items(setup.schemes)
            self._notes.setPlainText(setup.notes)
        self._notes_button.setChecked(bool(setup.notes))

    def _replace(self, setup: Setup, news: str) -> None:
        """The setup that goes can be had back."""
        former = self._lists()
        with suppress(OptionError):
            former = self.setup()
        undo = ("Undo", partial(self._replace, former, "")) if former.schemes or former.data else None
        self._show(setup)
        self._news.announce(news if undo or setup.schemes or setup.data else "", offer=undo)
        self.check()

    def _new(self) -> None:
        self._replace(Setup(), "The setup is cleared.")

    def _ask_to_open(self) -> None:
        if path := ask_to_open(self, self._context, "Open setup", _ANY_SETUPS, among_samples=False):
            self.open(path)

    def _save(self) -> None:
        try:
            setup = self.setup()
        except OptionError as error:
            self._news.announce(f"The setup cannot be saved yet. {error}", "error")
            return
        if path := ask_to_save(self, self._context, "Save setup", "setup", _OWN_SETUPS):
            write = partial(write_setup, relative=self._data.relative.isChecked())
            job = save_in_worker(self, self._context, write, setup, path)
            job.ended.connect(lambda: self._news.announce(f"Saved {path}" if job.succeeded else ""))

    def _copy(self) -> None:
        def copy(script: str) -> None:
            copy_script(self._context, script)
            self._news.announce(COPIED)

        failed = partial(self._news.announce, role="error")
        try:
            self._context.jobs.start(setup_script, self.setup(), on_success=copy, on_failure=failed, owner=self)
        except OptionError as error:
            failed(str(error))

    def _refuse(self, message: str) -> None:
        self._report(Readiness(obstacles=(message,)))

    def _report(self, readiness: Readiness) -> None:
        prefix = "Not run on " if readiness.runs else ""
        lines = [*(prefix + each for each in readiness.obstacles), *readiness.remarks]
        lines[_MOST_LINES:] = [f"And {len(lines) - _MOST_LINES} more, which the log will list."] * (
            len(lines) > _MOST_LINES
        )
        offer = self._design.other_kind if readiness.wants_other_kind else None
        is_begun = self._data.items and self._schemes.items
        self._findings.tell("\n".join(lines), "warning" if is_begun and readiness.obstacles else "", offer)
        self._size.setText(readiness.size)
        self.checked.emit(readiness)
