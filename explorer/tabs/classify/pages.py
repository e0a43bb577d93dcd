"""The pages beside the text of a classifier's result."""

from functools import partial

import numpy as np

from core.evaluation.predictions import Predictions
from core.explain.prediction import row_working
from core.explain.rule_list import rule_list_working
from core.explain.rules import MOST_SHOWN, rules_working
from core.explain.summary import predictions_figure, summary_working
from core.results.base import Run
from core.results.classify import ClassifierRequest, ClassifyOutput
from core.scheme.shapes.offering import shape_of
from core.scheme.shapes.rule_list import RuleList
from core.scheme.shapes.tree import Tree
from core.support.errors import counted, shortened
from explorer.state.context import Context
from explorer.tabs.common.output_pane import Page
from explorer.viewers.document import ChosenDocument, DocumentView, DocumentWindow
from explorer.viewers.predictions import PredictionsView
from explorer.widgets.basics import column


def _predictions(run: Run) -> Predictions | None:
    return run.output.predictions if isinstance(run.output, ClassifyOutput) else None


def _tree(run: Run) -> Tree | None:
    return shape_of(run.output.model, Tree) if isinstance(run.output, ClassifyOutput) else None


class PredictionsPage(Page):
    def __init__(self, context: Context) -> None:
        super().__init__()
        self._context, self._view = context, PredictionsView(context)
        self._run: Run | None = None
        self._view.working_wanted.connect(self._explain)
        self.setLayout(column(self._view))

    def suits(self, run: Run) -> bool:
        return _predictions(run) is not None

    def show_run(self, run: Run) -> None:
        self._run = run
        if predictions := _predictions(run):
            self._view.show_predictions(predictions)

    def _explain(self, row: int) -> None:
        assert self._run is not None
        output = self._run.output
        assert isinstance(output, ClassifyOutput)
        window = DocumentWindow(self, self._context, f"Row {row + 1}: {self._run.full_title}")
        window.content.view.work_out(row_working, output.model, output.trial, row)
        window.show()

    def remark(self, run: Run) -> tuple[str, bool]:
        predictions = _predictions(run)
        assert predictions is not None
        unlabelled = int(np.isnan(predictions.actual).sum())
        if unlabelled == len(predictions.rows):
            no_score = "The test rows have no class, so there is nothing to score."
            return f"{no_score} Here is what the model predicts for them.", True
        left_out = f"The score leaves out {counted(unlabelled, 'test row')} with no class. See Predictions."
        return left_out if unlabelled else "", False


class RulesPage(Page):
    def __init__(self, context: Context) -> None:
        super().__init__()
        self._content = ChosenDocument(context, "Show rules", "Rules")
        self.setLayout(column(self._content))

    def suits(self, run: Run) -> bool:
        return _tree(run) is not None or (
            isinstance(run.output, ClassifyOutput) and bool(shape_of(run.output.model, RuleList))
        )

    def show_run(self, run: Run) -> None:
        assert isinstance(run.output, ClassifyOutput)
        rules, tree = shape_of(run.output.model, RuleList), _tree(run)
        if tree is not None:
            count, write = tree.leaf_count, partial(rules_working, tree)
        else:
            assert rules is not None
            count, write = len(rules.lines), partial(rule_list_working, rules)
        pages = {start: f"{start + 1} to {min(start + MOST_SHOWN, count)}" for start in range(0, count, MOST_SHOWN)}
        self._content.offer(pages, partial(write, MOST_SHOWN))


class SummaryPage(Page):
    def __init__(self, context: Context) -> None:
        super().__init__()
        self._content = ChosenDocument(context, "Precision, recall and the rates of class")
        self.setLayout(column(self._content))

    def suits(self, run: Run) -> bool:
        return _predictions(run) is not None

    def show_run(self, run: Run) -> None:
        if predictions := _predictions(run):
            labels = predictions.data.class_attribute.labels
            choices = {range(code, code + 1): shortened(label) for code, label in enumerate(labels)}
            costs = run.request.costs if isinstance(run.request, ClassifierRequest) else None
            self._content.offer(choices, partial(summary_working, predictions, costs=costs))


class PlotPage(Page):
    """Predicted against actual, or the ROC curves."""

    def __init__(self, context: Context) -> None:
        super().__init__()
        self._view = DocumentView(context, "Plot")
        self.setLayout(column(self._view))

    def suits(self, run: Run) -> bool:
        predictions = _predictions(run)
        return predictions is not None and not np.isnan(predictions.actual).all()

    def show_run(self, run: Run) -> None:
        self._view.work_out(predictions_figure, _predictions(run))
