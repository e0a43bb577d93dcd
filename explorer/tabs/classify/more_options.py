"""The dialog behind More options..."""

from dataclasses import replace

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QWidget

from core.evaluation.predictions import PredictionOutput
from core.evaluation.statistics_text import METRIC_NAMES
from core.formats.cost_matrix import CostMatrix
from core.results.reports.classifier_output import NO_LISTING, ReportOptions
from core.results.saved import MoreOptions
from core.scheme.base import Family
from core.scheme.option_types import Integer
from core.scheme.registry import built_in
from explorer.scheme_editor.cost_editor import CostEditor
from explorer.scheme_editor.number_field import NumberField
from explorer.scheme_editor.scheme_box import SchemeBox
from explorer.state.context import Context
from explorer.widgets.attribute_picker import Picker
from explorer.widgets.basics import Dialog, button, column, default_button, label, row, tick_box
from explorer.widgets.notice import Notice


class MoreOptionsDialog(Dialog):
    """As in Weka there is no Cancel: the choices hold however the dialog is closed."""

    chosen = Signal(object)

    def __init__(self, parent: QWidget, context: Context, options: MoreOptions) -> None:
        super().__init__(parent, "Classifier evaluation options")
        self._before, report = options, options.report
        self._ticks = [
            tick_box("Output model", report.model),
            tick_box("Output models for training splits", options.fold_models),
            tick_box("Output per-class stats", report.per_class),
            tick_box("Output entropy evaluation measures", report.entropy),
            tick_box("Output confusion matrix", report.matrix),
            tick_box("Store test data and predictions for visualization", options.keep_predictions),
            tick_box("Collect predictions for evaluation based on AUROC, etc.", report.areas),
        ]
        self._predictions = SchemeBox(context, Family.PREDICTION_OUTPUT, report.predictions)
        # Older handouts treat this as a tick box that gives the whole distribution.
        listing = tick_box("Output predictions", report.predictions != NO_LISTING)
        whole = built_in("PlainText", PredictionOutput, output_distribution=True)
        listing.clicked.connect(lambda on: self._predictions.set_scheme(whole if on else NO_LISTING))
        self._predictions.changed.connect(lambda: listing.setChecked(self._predictions.scheme != NO_LISTING))
        self._context, self._costs = context, report.costs
        self._use_costs = tick_box("Cost-sensitive evaluation", report.costs is not None)
        self._set_costs = button("Set...", self._edit_costs)
        self._set_costs.setEnabled(report.costs is not None)
        self._use_costs.toggled.connect(self._set_costs.setEnabled)
        self._seed = NumberField(Integer(label="Random seed for XVal / % Split"), str(options.seed))
        self._seed.textChanged.connect(self._check)
        self._preserve = tick_box("Preserve order for % Split", options.preserve_order)
        self._notice = Notice()
        self._ok = default_button("OK", self.accept)
        predictions = row(listing, self._predictions, grow=self._predictions)
        costs = row(self._use_costs, self._set_costs, None)
        seed = row(label(self._seed.accessibleName()), self._seed, None)
        self._hidden = report.hidden
        buttons = row(button("Evaluation metrics...", self._pick_metrics), None, self._ok)
        self.setLayout(column(*self._ticks, predictions, costs, seed, self._preserve, self._notice, buttons, margin=16))
        self.setMinimumWidth(480)
        self.finished.connect(self._emit_options)

    def _check(self) -> None:
        self._notice.tell(self._seed.fault, "error")
        self._ok.setEnabled(not self._seed.fault)

    def _edit_costs(self) -> None:
        editor = CostEditor(self, self._context, self._costs)
        editor.accepted.connect(lambda: setattr(self, "_costs", editor.costs))
        editor.open()

    def _pick_metrics(self) -> None:
        def use() -> None:
            self._hidden = frozenset(METRIC_NAMES) - {METRIC_NAMES[place] for place in picker.ticked}

        ticked = {place for place, name in enumerate(METRIC_NAMES) if name not in self._hidden}
        picker = Picker(self, METRIC_NAMES, ticked, "Manage evaluation metrics", "Metrics")
        picker.accepted.connect(use)
        picker.open()

    def _chosen_costs(self) -> CostMatrix | None:
        data = self._context.workspace.data
        size = 2 if data is None or data.class_index is None else data.class_count
        return (self._costs or CostMatrix.plain(size)) if self._use_costs.isChecked() else None

    def _emit_options(self) -> None:
        model, fold_models, per_class, entropy, matrix, keep, areas = (tick.isChecked() for tick in self._ticks)
        shown = ReportOptions(model=model, per_class=per_class, entropy=entropy, matrix=matrix, areas=areas)
        report = replace(shown, predictions=self._predictions.chosen, costs=self._chosen_costs(), hidden=self._hidden)
        seed = self._before.seed if self._seed.fault else self._seed.value()
        self.chosen.emit(MoreOptions(report, fold_models, keep, seed, self._preserve.isChecked()))
