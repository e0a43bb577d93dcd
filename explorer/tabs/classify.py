"""The Classify tab: gather a request, run it in a worker, and show the result."""

import textwrap
from collections.abc import Sequence
from dataclasses import replace
from functools import partial

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QMenu, QSplitter, QWidget

from core.classifiers.base import Classifier
from core.classifiers.rules.zero_r import ZeroR
from core.classifiers.trees.tree import Tree
from core.errors import OptionError, counted, shortened
from core.evaluation.curves import threshold_curve
from core.evaluation.modes import Mode, SuppliedTestSet
from core.evaluation.predictions import Predictions
from core.evaluation.refiltering import leaking_steps, refiltered, steps_not_applied_to
from core.evaluation.run import obstacles
from core.filters.steps import Step
from core.reports.classifier_output import run_information
from core.scheme.base import Family, path_of
from core.scheme.capabilities import Problem
from explorer.classify_job import RunOutput, RunRequest, run_classifier
from explorer.context import Context
from explorer.jobs import Job
from explorer.runs import Run, RunState
from explorer.tabs.mode_panel import ModePanel
from explorer.tabs.result_pane import ResultPane
from explorer.views.tree_window import TreeWindow
from explorer.widgets.basics import MARGIN, SPACING, button, column, holder, literal, panel, row
from explorer.widgets.class_list import class_list
from explorer.widgets.notice import Offer
from explorer.widgets.obstacle import Obstacle
from explorer.widgets.result_list import ResultList
from explorer.widgets.scheme_box import SchemeBox
from explorer.workspace import clock_time

_LEAK = (
    "This score is likely to be too good. Supervised {} was applied beforehand, so it saw the class of the rows that "
    "were then held out for testing."
)
_UNFILTERED = "{} was applied to the training data but not to the test set, so their values may not be comparable."
_REFILTER = "Run as a FilteredClassifier"


class ClassifyTab(QWidget):
    filter_wanted = Signal(object)

    def __init__(self, context: Context) -> None:
        super().__init__()
        self._context, self._workspace = context, context.workspace
        self._active: tuple[Job, Run] | None = None
        self._scheme = SchemeBox(context, Family.CLASSIFIER, ZeroR())
        self._modes = ModePanel(context)
        classes = class_list(self._workspace, lambda each: f"({each.kind.short}) {each.name}", offer_none=False)
        self._start, self._stop = button("Start", self._start_run, "primary"), button("Stop", self._stop_run)
        self._obstacle = Obstacle(context, self.filter_wanted.emit, narrow=True)
        self._results = ResultList(context, self._add_views)
        self._output = ResultPane(context)

        results = panel("Result list (right-click for options)", column(self._results))
        halves = QSplitter(childrenCollapsible=False, handleWidth=SPACING)
        halves.addWidget(
            holder(column(self._modes, classes, row(self._start, self._stop), self._obstacle, results, grow=results))
        )
        halves.addWidget(self._output)
        halves.setStretchFactor(1, 1)
        halves.setSizes([340, 800])
        self.setLayout(column(panel("Classifier", column(self._scheme)), halves, grow=halves, margin=MARGIN))
        for signal in (
            self._scheme.changed,
            self._modes.changed,
            self._workspace.data_changed,
            self._workspace.packages_changed,
        ):
            signal.connect(self._refresh)
        self._results.shown_changed.connect(lambda: self._output.show_run(self._results.current_run))

    # Running

    def _request(self) -> RunRequest:
        """Raises OptionError if the test options are not complete."""
        classifier, data, more = self._scheme.scheme, self._workspace.data, self._modes.more
        assert isinstance(classifier, Classifier)
        assert data is not None
        return RunRequest(classifier, data, self._modes.mode(), more.report, more.fold_models)

    def _refresh(self) -> None:
        if self._workspace.data is None:
            return
        try:
            request = self._request()
        except OptionError as error:
            problems, offer = [Problem(str(error))], None
        else:
            problems, offer = obstacles(request.classifier, request.data, request.mode), None
            if problems and problems == request.mode.problems(request.data):
                offer = self._offer_to_refilter(_REFILTER, request, self._missed_by_test_set(request.mode))
                problems = [Problem(problems[0].message + " It did fit before the data was filtered." * bool(offer))]
            problems = problems or request.report.predictions.problems(request.data)
        blocked = self._obstacle.explain(self._scheme.scheme, problems, offer)
        self._start.setEnabled(not blocked and self._active is None)
        self._stop.setEnabled(self._active is not None)

    def _missed_by_test_set(self, mode: Mode) -> Sequence[Step]:
        return steps_not_applied_to(mode.data, self._workspace.steps) if isinstance(mode, SuppliedTestSet) else ()

    def _offer_to_refilter(self, text: str, request: RunRequest, steps: Sequence[Step]) -> Offer | None:
        """A run in which these last steps are part of the classifier. The data in Preprocess stays as it is."""
        if not (rebuilt := refiltered(request.classifier, request.data, steps)):
            return None
        source = self._source(len(self._workspace.steps) - len(steps))
        return text, partial(self._run, replace(request, classifier=rebuilt[0], data=rebuilt[1]), source)

    def _source(self, step_count: int) -> str:
        assert self._workspace.path is not None
        return self._workspace.path.stem + f" + {counted(step_count, 'step')}" * bool(step_count)

    def _start_run(self) -> None:
        request = self._request()
        self._scheme.note_used()
        run = self._run(request, self._source(len(self._workspace.steps)))
        if run and (steps := leaking_steps(self._workspace.steps, request.mode)):
            run.caveat = _LEAK.format(steps[0].name)
            run.remedy = self._offer_to_refilter("Run it honestly", request, steps)
        elif run and (steps := self._missed_by_test_set(request.mode)):
            run.caveat = _UNFILTERED.format(steps[0].name)
            run.remedy = self._offer_to_refilter(_REFILTER, request, steps)

    def _run(self, request: RunRequest, source: str) -> Run | None:
        if self._active is not None:
            self._workspace.log("Another run is under way. Wait for it, or press Stop.")
            return None
        classifier = request.classifier
        run = Run(
            title=f"{clock_time()} - {path_of(classifier.full_name)}",
            changes=classifier.changes,
            setting=f"{source} · {request.mode}",
            configuration=str(classifier),
            text=run_information(classifier, request.data, request.mode),
        )
        finished, failed = partial(self._finished, run, self._modes.more.keep_predictions), partial(self._failed, run)
        self._active = self._context.jobs.start(run_classifier, request, on_success=finished, on_failure=failed), run
        self._results.add(run)
        self._workspace.log(f"Started {classifier.command}", status=f"Running {classifier.short_name()}...")
        self._refresh()
        return run

    def _finished(self, run: Run, keep_predictions: bool, output: RunOutput) -> None:
        run.output = output if keep_predictions else replace(output, predictions=None)
        self._workspace.log(f"Finished {run.configuration}: {output.headline}", status="OK")
        self._end(run, RunState.DONE, output.text)

    def _failed(self, run: Run, message: str) -> None:
        self._workspace.log(f"{run.configuration} failed: {message}")
        self._end(run, RunState.FAILED, f"{run.text}=== This run failed ===\n\n{textwrap.fill(message, 90)}\n")

    def _stop_run(self) -> None:
        assert self._active is not None
        job, run = self._active
        job.stop()
        self._workspace.log(f"Stopped {run.configuration}")
        self._end(run, RunState.STOPPED, f"{run.text}=== This run was stopped ===\n")

    def _end(self, run: Run, state: RunState, text: str) -> None:
        run.state, run.text, self._active = state, text, None
        self._results.show_run(run)
        self._refresh()

    # Results

    def _add_views(self, menu: QMenu, run: Run) -> None:
        tree, predictions = (run.output.tree, run.output.predictions) if run.output else (None, None)
        draw = menu.addAction("Visualize tree")
        if tree is None:
            draw.setEnabled(False)
            draw.setToolTip("This run made no tree.")
        else:
            draw.triggered.connect(partial(self._show_tree, run, tree))
        curves = menu.addMenu("Visualize threshold curve")
        if predictions is None or not predictions.is_nominal:
            curves.setEnabled(False)
            curves.menuAction().setToolTip("That needs a nominal class, and predictions kept under More options...")
            return
        for label in predictions.data.class_attribute.labels:
            curves.addAction(literal(shortened(label)), partial(self._show_curve, run, predictions, label))

    def _show_tree(self, run: Run, tree: Tree) -> None:
        TreeWindow(self, self._context, f"Tree View: {run.title} ({run.setting})", tree).show()

    def _show_curve(self, run: Run, predictions: Predictions, label: str) -> None:
        from explorer.views.curve_window import CurveWindow  # pyqtgraph is slow to import

        title = f"Threshold curve (Class value {label}): {run.title} ({run.setting})"
        CurveWindow(self, self._context, title, threshold_curve(predictions, label)).show()
