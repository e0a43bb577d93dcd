"""The pages of a classifier's result."""

from functools import partial

import numpy as np

from core.evaluation.predictions import Predictions
from core.explain.classification import page_working
from core.explain.prediction import row_working
from core.explain.rules import MOST_SHOWN, rule_list_working, rules_working
from core.explain.summary import predictions_figure
from core.results.classify import ClassifierResult
from core.scheme.shapes.offering import shape_of
from core.scheme.shapes.rule_list import RuleList
from core.scheme.shapes.tree import Tree
from core.support.errors import counted, shortened
from explorer.state.context import Context
from explorer.viewers.document import DocumentWindow
from explorer.viewers.pages.base import ChoicePage, DocumentPage, Page
from explorer.viewers.predictions import PredictionsView
from explorer.widgets.basics import column


class PredictionsPage(Page[ClassifierResult]):
    def __init__(self, context: Context) -> None:
        super().__init__(context)
        self._view = PredictionsView(context)
        self._view.working_wanted.connect(self._explain)
        self.setLayout(column(self._view))

    def suits(self, result: ClassifierResult) -> bool:
        return shape_of(result, Predictions) is not None

    def show_shape(self, result: ClassifierResult, title: str) -> None:
        self._result = result
        self._title = title
        self._view.show_predictions(result.predictions)

    def _explain(self, row: int) -> None:
        window = DocumentWindow(self, self._context, f"Row {row + 1}: {self._title}")
        window.content.view.work_out(row_working, self._result.model, self._result.tested, row)
        if request := self._result.request:
            task = f"With {request.scheme.short_name()} and this data, predict test row {row + 1}."
            window.content.view.offer_exercise(request.data, task)
        window.show()

    def remark(self, result: ClassifierResult) -> tuple[str, bool]:
        unlabelled = int(np.isnan(result.predictions.actual).sum())
        if unlabelled == len(result.predictions.rows):
            no_score = "The test rows have no class, so there is nothing to score."
            return f"{no_score} Here is what the model predicts for them.", True
        left_out = f"The score leaves out {counted(unlabelled, 'test row')} with no class. See Predictions."
        return left_out if unlabelled else "", False


class RulesPage(ChoicePage[Tree | RuleList]):
    name = "Rules"
    prompt = "Show rules"

    def show_shape(self, shape: Tree | RuleList, title: str) -> None:
        if isinstance(shape, Tree):
            count, write = shape.leaf_count, partial(rules_working, shape, MOST_SHOWN)
        else:
            count, write = len(shape.lines), partial(rule_list_working, shape, MOST_SHOWN)
        pages = {start: f"{start + 1} to {min(start + MOST_SHOWN, count)}" for start in range(0, count, MOST_SHOWN)}
        self._content.offer(pages, write)


class SummaryPage(ChoicePage[ClassifierResult]):
    prompt = "Precision, recall and the rates of class"

    def suits(self, result: ClassifierResult) -> bool:
        return shape_of(result, Predictions) is not None

    def show_shape(self, result: ClassifierResult, title: str) -> None:
        labels = result.predictions.data.class_attribute.labels
        choices = {range(code, code + 1): shortened(label) for code, label in enumerate(labels)}
        self._content.offer(choices, partial(page_working, result.model, result.tested, result.costs))


class PlotPage(DocumentPage[Predictions]):
    """Predicted against actual, or the ROC curves."""

    name = "Plot"

    def suits(self, predictions: Predictions) -> bool:
        return not np.isnan(predictions.actual).all()

    def show_shape(self, predictions: Predictions, title: str) -> None:
        self._view.work_out(predictions_figure, predictions)
