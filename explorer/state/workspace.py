"""The state that all tabs share: the data, the steps that led to it, its class, the results and the log."""

from dataclasses import replace
from pathlib import Path

from PySide6.QtCore import QObject, Signal

from core import results
from core.dataset.table import Dataset
from core.documents.blocks import Table
from core.evaluation.steps import Step, has_class_of, with_class_of
from core.figures.pictures import DrawnPicture
from core.formats.reading import ImportSettings
from core.results.run import Run, RunState, clock_time
from core.results.saved import Cover, KeptPlot, KeptTable, SavedWorkspace, TabSettings
from core.results.source import Source
from core.scheme.base import Family
from core.scheme.kinds.generator import Generator
from core.support.errors import counted
from explorer.state.growths import Growths


class Workspace(QObject):
    data_changed = Signal()
    """The data, its steps or its class have changed."""
    runs_changed = Signal(object)
    """A result was added, finished or deleted. It comes with the one to show, if any."""
    restoring = Signal()
    """A saved workspace is about to replace everything."""
    restored = Signal()
    cover_changed = Signal()
    """A plot or a table was added to the lab report."""
    change_wanted = Signal(object)
    """A working has suggested a `Change`, and the student has taken it up."""
    exercise_wanted = Signal(object)
    """A working is to be set as an exercise. It comes with a draft of the `Exercise`."""
    packages_changed = Signal()
    logged = Signal(str)
    status_changed = Signal(str)

    def __init__(self) -> None:
        super().__init__()
        self.data: Dataset | None = None
        self.path: Path | None = None
        self.import_settings: ImportSettings | None = None
        self.generator: Generator | None = None
        self.steps: list[Step] = []
        self.undone: list[Step] = []
        """The steps that Redo would bring back, in order."""
        self.runs: list[Run] = []
        """Of all tabs, oldest first."""
        self.growths = Growths()
        self.cover = Cover()
        self.tabs: dict[Family, TabSettings] = {}
        """Each tab keeps its own entry up to date. One that is built later starts from it."""
        self.log_lines: list[str] = []
        self.saved = SavedWorkspace(None)
        """As it was last saved or opened."""
        self._tables_in_files: list[Dataset] = []

    @property
    def source(self) -> Source:
        """Only once some data is open."""
        assert self.path is not None
        assert self.data is not None
        return Source(self.path, self.data, tuple(self.steps), self.import_settings, self.generator)

    @property
    def has_work(self) -> bool:
        return self.data is not None or bool(self.runs or self.cover.plots)  # a model can be loaded without data

    def open(
        self, data: Dataset, path: Path, settings: ImportSettings | None = None, generator: Generator | None = None
    ) -> None:
        self.path = path
        self.import_settings = settings
        self.generator = generator
        self.steps = []
        self.undone = []
        self._tables_in_files = [data]
        self._show(data)

    def set_steps(self, start: int, steps: list[Step]) -> None:
        """Put these steps in place of those from position `start` on, if there are any."""
        self.steps, self.undone = self.steps[:start] + steps, []
        self._show(steps[-1].after)

    def undo(self) -> Step:
        step = self.steps.pop()
        self.undone.insert(0, step)
        self._move(step.after, step.before)
        return step

    def redo(self) -> Step:
        step = self.undone.pop(0)
        self.steps.append(step)
        self._move(step.before, step.after)
        return step

    def set_class(self, index: int | None) -> None:
        if self.data is not None and index != self.data.class_index:
            self._show(self.data.with_class(index))

    def show_run(self, run: Run) -> None:
        """Add a result, or say that it has changed."""
        if run not in self.runs:
            self.runs.append(run)
        self.runs_changed.emit(run)

    def remove_runs(self, runs: list[Run]) -> None:
        self.runs = [run for run in self.runs if run not in runs]
        self.runs_changed.emit(None)

    def add_plot(self, caption: str, picture: DrawnPicture) -> None:
        self._add_to_report("plot", KeptPlot(caption, picture))

    def add_table(self, caption: str, table: Table) -> None:
        self._add_to_report("table", KeptTable.of(caption, table))

    def _add_to_report(self, noun: str, kept: KeptPlot | KeptTable) -> None:
        self.cover = replace(self.cover, plots=(*self.cover.plots, kept))
        self.cover_changed.emit()
        self.log(f"The {noun} is in the lab report, under File, Lab report...")

    def log(self, message: str, status: str | None = None) -> None:
        """Add a line to the log, and show it, or else `status`, in the status line."""
        self.log_lines.append(f"{clock_time()}: {message}")
        self.logged.emit(self.log_lines[-1])
        self.status_changed.emit(status or message)

    # Saving

    def snapshot(self) -> SavedWorkspace:
        """A copy that later changes do not touch. A run that is under way is left out."""
        runs = tuple(replace(run) for run in self.runs if run.state is not RunState.RUNNING)
        source = None if self.data is None else self.source
        return SavedWorkspace(source, tuple(self.undone), runs, self.cover, dict(self.tabs))

    def restore(self, saved: SavedWorkspace) -> None:
        """It counts as unsaved until `note_saved`."""
        self.restoring.emit()
        if source := saved.source:
            self.path, self.import_settings, self.generator = source.path, source.settings, source.generator
            self.steps, self.undone = list(source.steps), list(saved.undone)
            self._tables_in_files = []
            self._show(source.data)
        self.runs = [*map(replace, saved.runs), *(run for run in self.runs if run.state is RunState.RUNNING)]
        self.cover, self.saved = saved.cover, SavedWorkspace(None)
        self.runs_changed.emit(self.runs[-1] if self.runs else None)
        self.tabs = dict(saved.tabs)
        self.restored.emit()

    def note_saved(self, saved: SavedWorkspace) -> None:
        self.saved = saved
        if source := saved.source:
            steps = (*source.steps, *saved.undone)
            self._tables_in_files = [source.data, *(each for step in steps for each in (step.before, step.after))]

    def note_data_saved(self, data: Dataset) -> None:
        self._tables_in_files.append(data)

    def note_data_typed(self) -> None:
        """The data that was just opened came from no file."""
        self._tables_in_files = []

    @property
    def state(self) -> object:
        """Equal to an earlier one if nothing that is saved has changed."""
        return self.data, (*self.steps, None, *self.undone), list(map(_state_of, self.runs)), self.cover

    @property
    def unsaved_data(self) -> list[str]:
        """In words, what of the open data is in no file. Another class, or an undone step, is not worth a question."""
        if self.data is None or any(_same_table(self.data, each) for each in self._tables_in_files):
            return []
        has_file = any(_same_table(step.before, each) for step in self.steps for each in self._tables_in_files)
        return [f"{counted(len(self.steps), 'step')} in Preprocess" if has_file else "the data in Preprocess"]

    @property
    def unsaved_work(self) -> list[str]:
        saved = set(map(_state_of, self.saved.runs))
        results = sum(_is_work(run) and _state_of(run) not in saved for run in self.runs)
        has_new_text = _words(self.cover) not in map(_words, (self.saved.cover, Cover()))
        cover = ["your text for the lab report"] if has_new_text else []
        running = ["the run that is under way"] if any(run.state is RunState.RUNNING for run in self.runs) else []
        return self.unsaved_data + ([counted(results, "result")] if results else []) + cover + running

    def _move(self, left: Dataset, reached: Dataset) -> None:
        """Keep the class that is chosen now; but a class that the step had removed comes back with it."""
        was_assigned = reached.attributes == left.attributes and reached.class_index != left.class_index
        returns = was_assigned or (reached.class_index is not None and not has_class_of(reached, left))
        self._show(reached if returns else with_class_of(self.source.data, reached))

    def _show(self, data: Dataset) -> None:
        self.data = data
        self.data_changed.emit()


def _is_work(run: Run) -> bool:
    """Whether a run is worth saving: it has notes, or a result that is not just a model loaded from a file."""
    return run.is_annotated or (run.result is not None and type(run.request) is not results.ModelRequest)


def _words(cover: Cover) -> tuple[object, ...]:
    return cover.title, cover.author, cover.introduction, cover.conclusion, cover.plots


def _state_of(run: Run) -> tuple[object, ...]:
    return tuple(vars(run).values())


def _same_table(first: Dataset, second: Dataset) -> bool:
    """Ignores the class. Tables are never changed, so there is no need to compare their values."""
    same_parts = all(getattr(first, part) is getattr(second, part) for part in ("attributes", "columns", "weights"))
    return same_parts and first.relation == second.relation
