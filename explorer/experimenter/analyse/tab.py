"""The Analyse tab. The test follows its settings, and Perform test keeps it in the Result list."""

from functools import partial
from pathlib import Path

from PySide6.QtCore import QSignalBlocker, Signal
from PySide6.QtWidgets import QListWidget, QWidget

from core.dataset.table import Dataset
from core.experiments.output import Output, perform, result_sets_text
from core.experiments.results_file import read_results
from core.experiments.scripts import analysis_script
from core.results.run import clock_time
from core.support.errors import OptionError, counted
from explorer.experimenter.analyse.configure import ConfigureTest, base_name
from explorer.experimenter.analyse.pages import OutputPages
from explorer.jobs.latest import LatestJob
from explorer.state.context import Context
from explorer.viewers.copy_as import COPIED, COPY_AS_PYTHON, copy_script
from explorer.widgets.basics import MARGIN, ElidedLabel, button, column, holder, named, panel, row, tooltip
from explorer.widgets.file_dialogs import CSV_FILES, TEXT_FILES, ask_to_open, save_text
from explorer.widgets.notice import Notice
from explorer.widgets.panes import splitter

_RESULTS_FILES = "Results files (*.arff *.csv *.gz)"
_LAST_RESULTS = "last_experiment"
_FILE_KINDS = {"text": TEXT_FILES, "csv": CSV_FILES, "html": "Web pages (*.html)", "latex": "LaTeX files (*.tex)"}


class AnalyseTab(QWidget):
    explorer_wanted = Signal(object)
    """The results file, to open as data."""

    def __init__(self, context: Context) -> None:
        super().__init__()
        self._context, self._path = context, Path()
        self._entries: list[Output | str] = []
        self._shown: Output | str = ""
        self._result_sets, self._is_to_keep = "", False
        self._test = LatestJob(self, context.jobs, self._tested, self._refuse)
        self._source, self._notice = named("Source", ElidedLabel()), Notice()
        self._configure, self._pages = ConfigureTest(), OutputPages(context)
        self._configure.changed.connect(self._follow_settings)
        self._list = named("Result list", QListWidget())
        self._list.currentRowChanged.connect(lambda at: self._show(self._entries[at]))
        self._experiment = button("Experiment", self._read_last, tip="The results of the experiment that ran last")
        actions = [
            button("Perform test", lambda: self._follow_settings(keep=True), "primary"),
            button("Save output", self._save),
            button(
                "Open Explorer...", lambda: self.explorer_wanted.emit(self._path), tip="Look at the results as data"
            ),
            button(COPY_AS_PYTHON, self._copy, tip="A script that makes this test"),
        ]
        self._with_results = [*actions, self._configure]
        source = panel(
            "Source", row(self._source, button("File...", self._ask_for_file), self._experiment, grow=self._source)
        )
        results = panel("Result list", column(self._list))
        left = holder(column(panel("Configure test", column(self._configure)), results, grow=results))
        right = panel("", column(self._notice, self._pages, grow=self._pages), "untitled")
        halves = splitter(left, right, [380, 800])
        self.setLayout(
            column(row(panel("Actions", row(*actions)), source, grow=source), halves, grow=halves, margin=MARGIN)
        )
        self._source.setText("No source")
        self._experiment.setEnabled(bool(context.settings.text(_LAST_RESULTS)))
        self._notice.tell("Run an experiment, or press File... for results that Pukeko or Weka wrote.")
        for control in self._with_results:
            control.setEnabled(False)

    def show_experiment(self, results: Dataset, path: Path) -> None:
        self._context.remember(_LAST_RESULTS, str(path))
        self._experiment.setEnabled(True)
        self._use_results(path, results)

    def _ask_for_file(self) -> None:
        if path := ask_to_open(self, self._context, "Open results", _RESULTS_FILES, among_samples=False):
            self._read(path)

    def _read_last(self) -> None:
        self._read(Path(self._context.settings.text(_LAST_RESULTS)))

    def _read(self, path: Path) -> None:
        use = partial(self._use_results, path)
        self._context.jobs.start(read_results, path, on_success=use, on_failure=self._refuse, owner=self)

    def _use_results(self, path: Path, results: Dataset) -> None:
        self._path = path
        self._source.setText(f"Got {counted(len(results), 'result')}")
        self._source.setToolTip(tooltip(str(self._path)))
        for control in self._with_results:
            control.setEnabled(True)
        self._configure.set_results(results)

    def _follow_settings(self, keep: bool = False) -> None:
        self._is_to_keep = keep
        try:
            self._test.ask(perform, *self._configure.request())
        except OptionError as error:
            self._test.cancel()
            self._refuse(str(error))

    def _tested(self, output: Output) -> None:
        analysis = output.analysis
        self._configure.follow(analysis)
        if (result_sets := result_sets_text(analysis)) != self._result_sets:
            self._result_sets = result_sets
            self._keep("Available resultsets", result_sets)
        if self._is_to_keep:
            self._keep(f"{analysis.field} - {base_name(analysis)}", output)
        with QSignalBlocker(self._list):
            self._list.setCurrentRow(self._list.count() - 1 if self._is_to_keep else -1)
        self._show(output)

    def _keep(self, name: str, entry: Output | str) -> None:
        self._entries.append(entry)
        self._list.addItem(f"{clock_time()} - {name}")

    def _show(self, entry: Output | str) -> None:
        self._shown = entry
        if isinstance(entry, str):
            self._pages.show_text(entry)
        else:
            self._pages.show_output(entry)
        self._notice.tell("" if isinstance(entry, str) else "\n".join(entry.remarks))

    def _refuse(self, message: str) -> None:
        self._notice.tell(message, "error")

    def _copy(self) -> None:
        try:
            analysed, style = self._configure.request()
            copy_script(self._context, analysis_script(self._path, analysed(), style))
        except OptionError as error:
            self._refuse(str(error))
        else:
            self._notice.announce(COPIED)

    def _save(self) -> None:
        shown = self._shown
        text, kind = (shown, "text") if isinstance(shown, str) else (shown.text, shown.format)
        save_text(self, self._context, "Save output", "test-output", f"{text}\n", _FILE_KINDS[kind])
