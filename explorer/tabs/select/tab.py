"""The Select attributes tab."""

from functools import partial
from typing import Any, Literal

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QMenu, QRadioButton

from core.evaluation.modes import CrossValidation
from core.evaluation.selection import Selection, fitting_search, misfit
from core.formats.opening import plain_name
from core.formats.saving import save_data
from core.results.run import Run
from core.results.select import SelectionRequest, SelectionResult
from core.scheme.base import Family
from core.scheme.capabilities import Problem
from core.scheme.kinds.filter import FittedFilter
from core.scheme.kinds.selection import Evaluator, Search, Transformer
from core.scheme.option_types import Integer
from core.scheme.registry import built_in
from explorer.scheme_editor.number_field import FOLDS, NumberField
from explorer.scheme_editor.scheme_box import SchemeBox
from explorer.state.context import Context
from explorer.tabs.common.class_list import class_list
from explorer.tabs.common.mode_panel import ModeGrid
from explorer.tabs.common.run_tab import RunTab
from explorer.viewers.shapes import NO_SELECTION, offered
from explorer.widgets.basics import add_item
from explorer.widgets.file_dialogs import ARFF_FILES, CSV_FILES, ask_to_save, failure_box
from explorer.widgets.notice import Notice, Offer


class SelectTab(RunTab[SelectionRequest]):
    step_wanted = Signal(object)
    """A filter, to be applied in Preprocess and shown there."""

    def __init__(self, context: Context) -> None:
        super().__init__(context, Family.ATTRIBUTE_EVALUATOR, "Attribute selection output")
        self._evaluator = SchemeBox(context, Family.ATTRIBUTE_EVALUATOR, built_in("CfsSubsetEval", Evaluator))
        self._search = SchemeBox(context, Family.SEARCH_METHOD, built_in("BestFirst", Search))
        self._modes, self._news = _ModePanel(), Notice(narrow=True)
        self._replaced_search: Search | None = None
        self._evaluator.changed.connect(self._fit_search)
        self._search.changed.connect(self._news.hide)
        self._start.clicked.connect(self._news.hide)
        boxes: dict[str, SchemeBox[Any]] = {"Attribute Evaluator": self._evaluator, "Search Method": self._search}
        self._lay_out(boxes, self._news, self._modes, class_list(self._workspace))
        self._refresh_on(self._modes.changed)

    def _request(self) -> SelectionRequest:
        data = self._workspace.source.data
        return SelectionRequest(self._evaluator.chosen, data, self._search.chosen, self._modes.mode())

    def _fit_search(self) -> None:
        """A search that has to go is put aside, and comes back with its options when it fits again."""
        evaluator, search = self._evaluator.chosen, self._search.chosen
        self._news.hide()
        self._modes.allow_folds(not isinstance(evaluator, Transformer))
        if misfit(evaluator, search):
            fitting, self._replaced_search = self._replacement(evaluator), search
            self._search.set_scheme(fitting)
            judged = "subsets" if evaluator.judges_subsets else "one attribute at a time"
            self._news.tell(f"The search is now {fitting.short_name()}, as {evaluator.short_name()} judges {judged}.")

    def _replacement(self, evaluator: Evaluator) -> Search:
        earlier = self._replaced_search
        return earlier if earlier and not misfit(evaluator, earlier) else fitting_search(evaluator)

    def _check(self, request: SelectionRequest) -> tuple[list[Problem], Offer | None]:
        evaluator, search = self._evaluator.chosen, self._search.chosen
        offer = f"Use {self._replacement(evaluator).short_name()}", self._fit_search
        return request.problems(), offer if misfit(evaluator, search) else None

    def _add_views(self, menu: QMenu, run: Run) -> None:
        super()._add_views(menu, run)
        why_not = "" if offered(run, Selection) else NO_SELECTION
        is_open = self._workspace.data is not None and run.source.is_like(self._workspace.source)
        moved_on = "" if is_open else "The data in Preprocess has changed since this run. Run it again first."
        add_item(menu, "Save reduced data...", partial(self._save, run, "reduced"), why_not)
        if offered(run, FittedFilter):
            add_item(menu, "Save transformed data...", partial(self._save, run, "transformed"), "")
        if isinstance(request := run.request, SelectionRequest):
            step = request.as_filter
            add_item(menu, "Take reduced data to Preprocess", lambda: self.step_wanted.emit(step), why_not or moved_on)
            menu.addAction("Re-apply attribute selection configuration", partial(self._reapply, request))

    def _save(self, run: Run, kind: Literal["reduced", "transformed"]) -> None:
        name = f"{plain_name(run.source.path.name)}-{kind}.arff"
        if path := ask_to_save(self, self._context, f"Save {kind} data", name, ARFF_FILES, CSV_FILES):

            def saved(losses: str) -> None:
                self._workspace.log(f"Saved {path}")
                self._news.announce(losses)

            failed = failure_box(self, self._context)
            data = getattr(offered(run, SelectionResult), kind)
            self._context.jobs.start(save_data, data, path, on_success=saved, on_failure=failed)

    def _reapply(self, request: SelectionRequest) -> None:
        self._search.set_scheme(request.search)
        self._evaluator.set_scheme(request.scheme)


class _ModePanel(ModeGrid):
    def __init__(self) -> None:
        super().__init__("Attribute Selection Mode")
        self._full = QRadioButton("Use full training set")
        self._folded = QRadioButton("Cross-validation")
        self._folds = NumberField(FOLDS, str(CrossValidation.folds))
        self._seed = NumberField(Integer(label="Seed"), str(CrossValidation.seed))
        grid = self._grid
        grid.addWidget(self._full, 0, 0, 1, 3)
        grid.addWidget(self._folded, 1, 0)
        for line, field in enumerate((self._folds, self._seed), 1):
            self._add_field(line, field, Qt.AlignmentFlag(0))
            field.setEnabled(False)
            self._folded.toggled.connect(field.setEnabled)
        self._full.setChecked(True)
        self._folded.toggled.connect(self.changed)

    def allow_folds(self, is_allowed: bool) -> None:
        if not is_allowed:
            self._full.setChecked(True)
        self._folded.setEnabled(is_allowed)
        self._folded.setToolTip("" if is_allowed else "This evaluator would make other attributes in each fold.")

    def mode(self) -> CrossValidation | None:
        """Raises OptionError if a field that is needed is not valid."""
        return CrossValidation(self._folds.value(), self._seed.value()) if self._folded.isChecked() else None
