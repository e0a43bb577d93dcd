"""The pages beside the text of a classifier's result."""

import numpy as np

from core.classifiers.trees.tree import Tree
from core.errors import counted, shortened
from core.evaluation.predictions import Predictions
from core.explain.rules import rules_working
from core.explain.summary import summary_working
from core.runs.base import Run
from core.runs.classify import ClassifyOutput
from explorer.context import Context
from explorer.tabs.output_pane import Page
from explorer.views.document_view import DocumentView
from explorer.views.predictions_view import PredictionsView
from explorer.widgets.basics import column, drop_down, holder, label, row

_MOST_RULES = 300


def _predictions(run: Run) -> Predictions | None:
    return run.output.predictions if isinstance(run.output, ClassifyOutput) else None


def _tree(run: Run) -> Tree | None:
    return run.output.model.drawable_tree() if isinstance(run.output, ClassifyOutput) else None


class PredictionsPage(Page):
    def __init__(self, context: Context) -> None:
        super().__init__()
        self._view = PredictionsView(context)
        self.setLayout(column(self._view))

    def suits(self, run: Run) -> bool:
        return _predictions(run) is not None

    def show_run(self, run: Run) -> None:
        if predictions := _predictions(run):
            self._view.show_predictions(predictions)

    def remark(self, run: Run) -> tuple[str, bool]:
        predictions = _predictions(run)
        assert predictions is not None
        unlabelled = int(np.isnan(predictions.actual).sum())
        if unlabelled == len(predictions.rows):
            no_score = "The test rows have no class, so there is nothing to score."
            return f"{no_score} Here is what the model predicts for them.", True
        left_out = f"The score leaves out {counted(unlabelled, 'test row')} with no class. See Predictions."
        return left_out * bool(unlabelled), False


class RulesPage(Page):
    def __init__(self, context: Context) -> None:
        super().__init__()
        self._view = DocumentView(context, "Rules")
        self.setLayout(column(self._view))

    def suits(self, run: Run) -> bool:
        return _tree(run) is not None

    def show_run(self, run: Run) -> None:
        self._view.work_out(rules_working, _tree(run), _MOST_RULES)


class SummaryPage(Page):
    def __init__(self, context: Context) -> None:
        super().__init__()
        self._predictions: Predictions | None = None
        self._view, self._classes = DocumentView(context), drop_down("Class to work out")
        self._classes.setMinimumContentsLength(22)
        self._classes.currentIndexChanged.connect(self._work_out)
        self._choice = holder(row(label("Precision, recall and the rates of class"), self._classes, None))
        self.setLayout(column(self._choice, self._view, grow=self._view))

    def suits(self, run: Run) -> bool:
        return _predictions(run) is not None

    def show_run(self, run: Run) -> None:
        self._predictions = predictions = _predictions(run)
        assert predictions is not None
        self._classes.blockSignals(True)
        self._classes.clear()
        self._classes.addItems([shortened(each) for each in predictions.data.class_attribute.labels])
        self._classes.blockSignals(False)
        self._choice.setVisible(predictions.is_nominal)
        self._work_out()

    def _work_out(self) -> None:
        chosen = self._classes.currentIndex()
        self._view.work_out(summary_working, self._predictions, range(chosen, chosen + 1))
