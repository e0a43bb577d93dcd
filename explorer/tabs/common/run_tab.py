"""What the tabs with a Start button share: run a request in a worker, list the result, and show it."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from typing import Any, Generic, TypeVar

from PySide6.QtCore import Signal, SignalInstance
from PySide6.QtWidgets import QMenu, QWidget

from core.results.base import Caveat, Request, Result
from core.results.run import Run, RunState
from core.results.saved import TabSettings
from core.results.source import Source
from core.scheme.base import Family
from core.scheme.capabilities import Problem
from core.scheme.changes import Change
from core.support.errors import OptionError
from explorer.jobs.queue import Job
from explorer.scheme_editor.scheme_box import SchemeBox
from explorer.state.context import Context
from explorer.tabs.common.mode_panel import ModeGrid
from explorer.tabs.common.obstacle import ProblemNotice
from explorer.tabs.common.output_pane import OutputPane
from explorer.tabs.common.result_list import ResultList
from explorer.viewers.shapes import add_viewers
from explorer.widgets.basics import MARGIN, Part, button, column, holder, panel, row
from explorer.widgets.notice import Offer
from explorer.widgets.panes import splitter

_Request = TypeVar("_Request", bound=Request)


class RunTab(QWidget, Generic[_Request]):
    """A subclass makes its controls, calls `_lay_out`, and says what they ask for in `_request`."""

    filter_wanted = Signal(object)
    wants_attention = Signal()

    def __init__(self, context: Context, family: Family, output_title: str) -> None:
        super().__init__()
        self._context, self._workspace = context, context.workspace
        self._family = family
        self._active: tuple[Job, Run] | None = None
        self._is_following = False
        """Whether the controls are whole, so that the workspace may note them."""
        self._boxes: list[SchemeBox[Any]] = []
        self._start, self._stop = button("Start", self._start_run, "primary"), button("Stop", self._stop_run)
        self._problems = ProblemNotice(context, self.filter_wanted.emit, narrow=True)
        self.results = ResultList(context, family, self._add_model_items, self._add_views)
        self._output = OutputPane(context, family, output_title, self._offer)
        self.results.shown_changed.connect(lambda: self._output.show_run(self.results.current_run))
        self._refresh_on(self._workspace.data_changed, self._workspace.packages_changed)

    def catch_up(self) -> None:
        """Show the data and the results that came before the tab was built."""
        self.results.follow_workspace()
        self._restore()
        self._workspace.restored.connect(self._restore)
        self._workspace.change_wanted.connect(self._run_changed)

    def _settings(self) -> TabSettings:
        """What a workspace keeps of the controls. A subclass adds those that are its own."""
        settings = TabSettings(tuple(box.chosen for box in self._boxes))
        return self._mode_grid.noted(settings) if self._mode_grid else settings

    def _use_settings(self, settings: TabSettings) -> None:
        for box, scheme in zip(self._boxes, settings.schemes, strict=False):
            box.restore(scheme)
        if self._mode_grid:
            self._mode_grid.restore(settings)

    def _restore(self) -> None:
        self._is_following = False
        if settings := self._workspace.tabs.get(self._family):
            self._use_settings(settings)
        self._is_following = True
        self._refresh()

    def _request(self) -> _Request:
        """Raises OptionError if the controls are not complete."""
        raise NotImplementedError

    def _add_model_items(self, menu: QMenu, run: Run | None) -> None:
        """Append Load model and the like. There is no run if the click was on an empty part of the list."""

    def _add_views(self, menu: QMenu, run: Run) -> None:
        """Append the viewers to an entry's menu. A subclass may add items of its own."""
        add_viewers(menu, self, self._context, run)

    def _check(self, request: _Request) -> tuple[list[Problem], Offer | None]:
        return request.problems(), None

    def _lay_out(self, boxes: dict[str, SchemeBox[Any]], *controls: Part) -> None:
        """The scheme boxes, by title, go along the top, and the controls above Start."""
        self._boxes = list(boxes.values())
        self._mode_grid = next((each for each in controls if isinstance(each, ModeGrid)), None)
        self._refresh_on(*(box.changed for box in self._boxes))
        self._results_panel = results = panel("Result list (right-click for options)", column(self.results))
        left = holder(column(*controls, row(self._start, self._stop), self._problems, results, grow=results))
        halves = splitter(left, self._output, [340, 800])
        halves.setStretchFactor(1, 1)
        panels = [panel(title, column(box)) for title, box in boxes.items()]
        self.setLayout(column(*panels, halves, grow=halves, margin=MARGIN))

    def _refresh_on(self, *signals: SignalInstance) -> None:
        for signal in signals:
            signal.connect(self._refresh)

    def _refresh(self) -> None:
        if self._is_following:
            self._workspace.tabs[self._family] = self._settings()
        self._stop.setEnabled(self._active is not None)
        if self._workspace.data is None:
            self._start.setEnabled(False)
            return
        try:
            problems, offer = self._check(self._request())
        except OptionError as error:
            problems, offer = [Problem(str(error))], None
        blocked = self._problems.explain(self._boxes[0].scheme, problems, offer)
        self._start.setEnabled(not blocked and self._active is None)

    def _offer(self, caveat: Caveat) -> Offer | None:
        """A button that starts the better run. It leaves the data in Preprocess as it is."""
        return caveat.better and (caveat.offer, partial(self.run, *caveat.better))

    def _run_changed(self, change: Change) -> None:
        """The result that is shown is run again, on its own data, and the box takes the new options too."""
        if change.family is not self._family or (run := self.results.current_run) is None:
            return
        try:
            request = replace(run.request, scheme=change.applied(run.request.scheme))
        except OptionError as error:
            self._workspace.log(str(error))
            return
        self._boxes[0].set_scheme(request.scheme)
        self.run(run.source, request)

    def _start_run(self) -> None:
        for box in self._boxes:
            box.note_used()
        self.run(self._workspace.source, self._request())

    def run(self, source: Source, request: Request) -> None:
        if self._active is not None:
            self._workspace.log("Another run is under way. Wait for it, or press Stop.")
            return
        run, scheme = Run(source, request), request.scheme
        self._active = self._start_job(request, partial(self._finished, run), partial(self._failed, run)), run
        self._workspace.show_run(run)
        self._workspace.log(f"Started {scheme.command}", status=f"Running {scheme.short_name()}...")
        self._refresh()

    def _start_job(self, request: Request, finished: Callable[[Result], None], failed: Callable[[str], None]) -> Job:
        return self._context.jobs.start(request.run, on_success=finished, on_failure=failed)

    def _finished(self, run: Run, result: Result) -> None:
        run.result = result
        self._workspace.log(f"Finished {run.request.scheme}: {result.headline}", status="OK")
        self._end(run, RunState.DONE)

    def _failed(self, run: Run, message: str) -> None:
        run.fault = message
        self._workspace.log(f"{run.request.scheme} failed: {message}")
        self._end(run, RunState.FAILED)

    def _stop_run(self) -> None:
        assert self._active is not None
        job, run = self._active
        job.stop()
        self._workspace.log(f"Stopped {run.request.scheme}")
        self._end(run, RunState.STOPPED)

    def _end(self, run: Run, state: RunState) -> None:
        run.state, self._active = state, None
        self._workspace.show_run(run)
        self._refresh()
