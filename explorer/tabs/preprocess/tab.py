"""The Preprocess tab: open data, look at it, and filter it."""

import re
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Any

from PySide6.QtCore import Signal
from PySide6.QtGui import QKeySequence
from PySide6.QtWidgets import QStackedWidget, QWidget

from core.dataset.editing import without_blank_rows
from core.dataset.table import Dataset
from core.evaluation.steps import Step, apply_step, redo_steps, step_between
from core.scheme.base import Family
from core.scheme.kinds.filter import Filter
from core.scheme.kinds.generator import Generator, generated_with_text
from core.support.errors import shortened
from explorer import data_editor, tabs
from explorer.data_editor.import_dialog import size_text
from explorer.jobs.queue import Job
from explorer.scheme_editor.options_editor import OptionsEditor
from explorer.scheme_editor.scheme_box import SchemeBox
from explorer.state.context import Context
from explorer.tabs.common.obstacle import ProblemNotice
from explorer.tabs.preprocess.data_file import DataFile
from explorer.tabs.preprocess.step_list import StepList
from explorer.tabs.preprocess.step_working import show_working, working_of
from explorer.tabs.preprocess.welcome import Welcome
from explorer.widgets.basics import MARGIN, ElidedLabel, button, column, named, panel, row, tooltip
from explorer.widgets.data_menus import menu_button, recent_menu, samples_menu
from explorer.widgets.file_dialogs import DATA_FILES, ask_to_open
from explorer.widgets.notice import Notice, Offer
from explorer.widgets.on_demand import OnDemand


class PreprocessTab(QWidget):
    wants_attention = Signal()

    def __init__(
        self,
        context: Context,
        opens_elsewhere: Callable[[Path], bool],
        ask_first: Callable[[Callable[[], object]], None],
    ) -> None:
        """`opens_elsewhere` opens a file that is not data. `ask_first` asks about unsaved work, then calls back."""
        super().__init__()
        self._opens_elsewhere = opens_elsewhere
        self._ask_first = ask_first
        self._context, self._workspace = context, context.workspace
        self._job: Job | None = None  # opening and filtering both replace the data, so only one runs at a time
        self._generator: Generator | None = None  # the last that was run
        self._undo = named("Undo", button("", lambda: self._move_to(len(self._workspace.steps) - 1)))
        self._redo = named("Redo", button("", lambda: self._move_to(len(self._workspace.steps) + 1)))
        # Not the buttons' own shortcuts, which a change of text would clear.
        self.addAction("Undo", QKeySequence.StandardKey.Undo, self._undo.click)
        self.addAction("Redo", QKeySequence.StandardKey.Redo, self._redo.click)
        step_list = StepList(context)
        step_list.change_wanted.connect(self._change_step)
        step_list.move_wanted.connect(self._move_to)
        self._edit = button("Edit...", self._edit_data)
        self._save = button("Save...", self.save)
        open_file = button("Open file...", self.ask_for_file)
        open_db = button("Open DB...", lambda: ask_first(self._file.ask_for_database))
        generate = button("Generate...", lambda: ask_first(self._choose_generator))
        menus = map(menu_button, (samples_menu(self, self.open_file), recent_menu(self, context, self.open_file)))
        new = button("New data set", lambda: ask_first(self._declare_data))
        sources = open_file, open_db, generate, *menus, new
        files = row(*sources, None, self._undo, self._redo, self._edit, self._save)
        self._news, self._problems = Notice(), ProblemNotice(context, self._run_filter)
        self._file = DataFile(self, context, self._news, self._start_instead, self._failed)
        self._change = named("Last change", ElidedLabel("muted"))
        self._filter = SchemeBox[Filter](context, Family.FILTER, None)
        self._apply, self._stop = button("Apply", self._apply_chosen, "primary"), button("Stop", self._stop_job)
        filter_row = row(self._filter, self._apply, self._stop, grow=self._filter)

        self._pages = QStackedWidget()
        attributes = OnDemand(lambda: tabs.AttributeHalves(context, self._run_filter))
        self._pages.addWidget(Welcome(context, self.open_file))
        self._pages.addWidget(attributes)

        self._working = button("Show working", lambda: self._show_working(attributes.content.selected.name), "quiet")
        last_step = row(self._change, self._working, grow=self._change)
        filters = panel("Filter", column(filter_row, self._problems, last_step))
        self.setLayout(column(files, step_list, self._news, filters, self._pages, grow=self._pages, margin=MARGIN))
        for signal in (self._filter.changed, self._workspace.data_changed, self._workspace.packages_changed):
            signal.connect(self._refresh)
        self._workspace.restoring.connect(self._stop_job)
        self._workspace.restoring.connect(self._news.hide)
        self._refresh()

    def _show_working(self, attribute: str) -> None:
        show_working(self, self._context, self._workspace.steps[-1], attribute)

    # Files

    def ask_for_file(self) -> None:
        if path := ask_to_open(self, self._context, "Open file", DATA_FILES):
            self.open_file(path)

    def open_file(self, name: Path | str) -> None:
        if not self._opens_elsewhere(Path(name)):
            self.wants_attention.emit()
            self._ask_first(partial(self._file.open, name))

    def change_import_settings(self) -> None:
        self.wants_attention.emit()
        self._file.change_settings()

    def save(self) -> None:
        self._file.save()

    # By hand

    def _edit_data(self) -> None:
        before = self._workspace.source.data
        viewer = data_editor.Viewer(self, self._context.theme, before)

        def keep() -> None:
            if viewer.data is not before:
                self._filtered(len(self._workspace.steps), [step_between(before, viewer.data)])

        viewer.accepted.connect(keep)
        viewer.open()

    def _declare_data(self) -> None:
        dialog = data_editor.NewDataDialog(self)
        dialog.accepted.connect(lambda: self._type_rows(dialog.data))
        dialog.baskets_typed.connect(self._typed)
        dialog.open()

    def _type_rows(self, blank: Dataset) -> None:
        viewer = data_editor.Viewer(self, self._context.theme, blank)
        viewer.accepted.connect(lambda: self._typed(without_blank_rows(viewer.data)))
        viewer.open()

    def _typed(self, data: Dataset) -> None:
        self._stop_job()
        self._open_unsaved(data, re.sub(r"[^\w.-]+", "-", data.relation))
        self._workspace.log(f"Made the data set {data.relation}: {size_text(data)}")

    def _open_unsaved(self, data: Dataset, name: str, generator: Generator | None = None) -> None:
        self._workspace.open(data, Path(f"{name}.arff"), generator=generator)
        self._workspace.note_data_typed()
        self._news.tell(f"This data set, of {size_text(data)}, is not in a file yet.", "", ("Save it...", self.save))

    # By a generator

    def _choose_generator(self) -> None:
        dialog = tabs.GeneratorDialog(self, self._context, self._generator)
        dialog.wanted.connect(self._generate)
        dialog.open()

    def _generate(self, generator: Generator, wants_text: bool) -> None:
        name = generator.short_name()

        def show(answer: tuple[Dataset, str]) -> None:
            data, text = answer
            self._open_unsaved(data, generator.data_name, generator)
            self._workspace.log(f"Finished {name}", f"Generated {size_text(data)} with {name}")
            if wants_text:
                tabs.GeneratedText(self, self._context, f"{generator.data_name}.arff", text).show()

        self._generator = generator
        self._stop_job()
        self._workspace.log(f"Started {name}")
        self._workspace.log(f"Command: {generator.command}", f"Generating data with {name}")
        self._start(generated_with_text, generator, wants_text, on_success=show)

    # Filters

    def apply_remedy(self, scheme: Filter) -> None:
        """Apply a filter on the student's behalf, and leave it in the filter box to show what was done."""
        self._filter.set_scheme(scheme)
        self._apply_chosen()

    def _apply_chosen(self) -> None:
        self._filter.note_used()
        self._run_filter(self._filter.chosen)

    def _run_filter(self, scheme: Filter) -> None:
        done = partial(self._filtered, len(self._workspace.steps))
        self._start(apply_step, scheme, self._workspace.data, on_success=lambda step: done([step]))

    def _change_step(self, position: int) -> None:
        steps = self._workspace.steps[position:]
        assert steps[0].filter is not None
        editor = OptionsEditor(self, self._context, steps[0].filter, steps[0].before)

        def redo() -> None:
            if self._filter.scheme == steps[0].filter:  # or the line would go on showing the old options
                self._filter.set_scheme(editor.scheme())
            self._start(redo_steps, editor.scheme(), steps, on_success=partial(self._filtered, position))

        editor.accepted.connect(redo)
        editor.open()

    def _filtered(self, position: int, steps: list[Step]) -> None:
        old_class, step = _class_name(self._workspace.data), steps[0]
        is_filter = step.filter is not None
        self._workspace.set_steps(position, steps)
        news, new_class = str(step), _class_name(self._workspace.data)
        self._workspace.log(f"Applied {step.filter.command}" if step.filter else news, news)
        warnings = []
        if is_filter and not step.change:
            advice = " If the data is already filtered, Undo first or change that step."
            warnings.append(news + advice if position else news)
        if is_filter and new_class != old_class and not step.change.startswith(("renamed", "made", "left no")):
            warnings.append(f"The class '{old_class}' is gone, so '{new_class}' is the class now.")
        self._news.announce(" ".join(warnings), "warning")

    def _move_to(self, applied: int) -> None:
        """Undo or redo until so many steps are applied."""
        workspace = self._workspace
        while self._job is None and len(workspace.steps) != applied:
            verb, step = ("Undid", workspace.undo()) if len(workspace.steps) > applied else ("Redid", workspace.redo())
            workspace.log(f"{verb} {step.name}")
        self._news.hide()

    # Jobs

    def _start(self, function: Callable[..., Any], *arguments: object, on_success: Callable[[Any], None]) -> None:
        if self._job is None:
            self._job = self._context.jobs.start(function, *arguments, on_success=on_success, on_failure=self._failed)
            self._job.ended.connect(self._job_ended)
            self._refresh()

    def _start_instead(self, work: Callable[..., Any], *arguments: object, on_success: Callable[[Any], None]) -> None:
        self._stop_job()
        self._start(work, *arguments, on_success=on_success)

    def _job_ended(self) -> None:
        self._job = None
        self._refresh()

    def _stop_job(self) -> None:
        if self._job:
            self._job.stop()
            self._workspace.log("Stopped. The data is as it was.")

    def _failed(self, message: str, offer: Offer | None = None) -> None:
        self._workspace.log(message, status="That did not work. The data is as it was.")
        self._news.announce(message, "error", offer)
        self.wants_attention.emit()

    def _refresh(self) -> None:
        data = self._workspace.data
        scheme = self._filter.scheme
        steps = self._workspace.steps
        problems = scheme.problems(data) if scheme and data is not None else []
        blocked = self._problems.explain(scheme, problems)
        lacking = "Open some data first." if data is None else "" if scheme else "Choose a filter first."
        self._apply.setEnabled(not (lacking or blocked or self._job))
        self._apply.setToolTip(lacking)
        self._stop.setEnabled(self._job is not None)
        for control, next_steps in ((self._undo, steps[-1:]), (self._redo, self._workspace.undone[:1])):
            control.setText(" ".join([control.accessibleName(), *(shortened(step.name, 18) for step in next_steps)]))
            control.setToolTip(tooltip("".join(str(step) for step in next_steps)))
            control.setEnabled(bool(next_steps) and not self._job)
        self._change.setText(str(steps[-1]) if steps else "")
        self._change.setVisible(bool(steps) and bool(steps[-1].change))
        working = working_of(steps[-1]) if steps else None
        self._working.setVisible(working is not None)
        self._working.setToolTip(tooltip(f"How the filter found its {working.noun}") if working else "")
        self._edit.setEnabled(data is not None and not self._job)
        self._save.setEnabled(data is not None)
        self._pages.setCurrentIndex(data is not None)


def _class_name(data: Dataset | None) -> str | None:
    return None if data is None or data.class_index is None else data.class_attribute.name
