"""The working behind one prediction: of a test row, or of a new case."""

import math
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from core.arrays import Floats, Ints
from core.classifiers.base import Model, predicted_values
from core.classifiers.bayes.factors import FactorModel
from core.classifiers.functions.linear_model import LinearModel
from core.classifiers.functions.logistic import LogisticModel
from core.classifiers.functions.perceptron.model import PerceptronModel
from core.classifiers.functions.smo.model import SmoModel
from core.classifiers.lazy.search import LazyModel
from core.classifiers.meta.cost_sensitive import CostSensitiveModel
from core.classifiers.meta.ensemble import EnsembleModel
from core.classifiers.meta.filtered_classifier import FilteredModel
from core.classifiers.rules.rule_list import RuleListModel
from core.classifiers.trees.tree import TreeModel
from core.dataset.table import Cell, Dataset
from core.documents.blocks import Document, Heading, Mark, Paragraph, Table, row_marks
from core.documents.maths import Strong, figure
from core.errors import DataError, counted, shortened
from core.evaluation.run import Result, Trial
from core.explain.bayes_prediction import factors_working
from core.explain.cost_prediction import costs_working
from core.explain.function_prediction import logistic_working, perceptron_working, smo_working
from core.explain.lazy_prediction import neighbours_working
from core.explain.regression import terms_working
from core.explain.rule_list import firing_working
from core.explain.tree_prediction import path_working
from core.explain.vote import vote_working
from core.selection.classifier import SelectedModel

_MOST_VALUES = 40
_MOST_CHARACTERS = 16_000  # of all the values, so that a story can be read whole
_MOST_CLASSES = 10


@dataclass(frozen=True, eq=False)
class _Training:
    """What a model learnt from, as rows of the user's table."""

    data: Dataset
    rows: Ints

    def numbers_of(self, stored: Dataset) -> Ints | None:
        """The row numbers of a lazy model's stored rows, unless a filter has drawn or shuffled them."""
        rows = self.rows[~np.isnan(self.data.class_values[self.rows])][-len(stored) :]
        return rows + 1 if np.array_equal(self.data.class_values[rows], stored.class_values) else None


def row_working(model: Model, trial: Trial, row: int) -> Document:
    """For the test row at this position of its table, from 0. `model` is that of all the training data."""
    predictions, training = trial.predictions, _all_rows(trial)
    places = np.flatnonzero(predictions.rows == row)
    if not len(places):
        raise DataError(f"Row {row + 1} is not among the {counted(len(predictions.rows), 'row')} that were tested.")
    fold, document = int(predictions.folds[places[0]]), list[Heading | Paragraph]([Heading(f"Row {row + 1}")])
    if isinstance(trial, Result) and (rows := trial.training_rows(fold)) is not None:
        model, training = trial.classifier.fit(trial.data.take(rows)), _Training(trial.data, rows)
        test = f"in fold {fold + 1}" if trial.mode.round_count > 1 else "after the split"
        remark = f"It was tested {test}, by a model that learnt from {counted(len(rows), 'other row')}."
        document.append(Paragraph(f"{remark} That model is used here. It may differ from the one in the text."))
    if len(earlier := predictions.rows[predictions.folds.searchsorted(fold) : places[0]]):
        model = model.after_predicting(predictions.data.take(earlier))
    return [*document, *_working(model, predictions.data.take(np.array([row])), training)]


def case_working(model: Model, trial: Trial | None, values: Sequence[Cell]) -> Document:
    """For a new case, given a value for each attribute but the class."""
    return [Heading("A new case"), *_working(model, model.case(values), _all_rows(trial))]


def _all_rows(trial: Trial | None) -> _Training | None:
    return _Training(trial.data, np.arange(len(trial.data))) if isinstance(trial, Result) else None


def _working(model: Model, case: Dataset, training: _Training | None) -> Document:
    answer = model.distributions(case)[0]
    return [_values(case), *_verdict(case, answer), *_reasons(model, case, answer, training)]


def _reasons(model: Model, case: Dataset, answer: Floats, training: _Training | None) -> Document:
    match model:
        case FilteredModel():
            if not len(filtered := model.handed_on(case)):
                return [Paragraph("The filter removes this row, so the classifier never sees it.")]
            heading = Heading(f"After the filter {model.scheme.filter.short_name()}", 3)
            return [heading, _values(filtered), *_reasons(model.inner, filtered, answer, training)]
        case CostSensitiveModel():
            inner_answer = model.inner.distributions(case)[0]
            return [*costs_working(model, inner_answer), *_reasons(model.inner, case, inner_answer, training)]
        case RuleListModel():
            return firing_working(model, case, answer)
        case SelectedModel():
            narrowed = model.handed_on(case)
            heading = Heading("With just the selected attributes", 3)
            return [heading, _values(narrowed), *_reasons(model.inner, narrowed, answer, training)]
        case TreeModel():
            return path_working(model.tree, case, answer)
        case EnsembleModel():
            return vote_working(model, case, answer)
        case FactorModel():
            return factors_working(model.factors(case), case.class_attribute.labels, answer)
        case LinearModel():
            return terms_working(model, case, answer[0])
        case LogisticModel():
            return logistic_working(model, case, answer)
        case SmoModel():
            return smo_working(model, case, answer)
        case PerceptronModel():
            return perceptron_working(model, case, answer)
        case LazyModel():
            return neighbours_working(model, case, training.numbers_of(model.stored) if training else None)
    reason = model.reason(case)
    return [Heading("Why", 3), Paragraph(reason)] if reason else []


def _values(case: Dataset) -> Paragraph:
    """Of very many attributes, as in a text, those that are not 0."""
    values, indices = case.block(range(len(case.attributes)))[:, 0], case.predictors
    telling = [index for index in indices if len(indices) <= _MOST_VALUES or values[index] != 0]
    pairs = [(case.attributes[index].name, case.attributes[index].text(values[index])) for index in telling]
    parts = [
        part
        for name, text in pairs[:_MOST_VALUES]
        for part in (
            f", {shortened(name)} = ",
            Strong(shortened(text, _MOST_CHARACTERS // min(len(pairs), _MOST_VALUES))),
        )
    ]
    parts[:1] = [str(each).removeprefix(", ") for each in parts[:1]]
    more = f" and {len(pairs) - _MOST_VALUES} more" if len(pairs) > _MOST_VALUES else ""
    if len(pairs) < len(indices):
        more += f". The other {len(indices) - len(pairs)} values are 0."
    return Paragraph((*parts, more) if parts else "All its values are 0.")


def _verdict(case: Dataset, answer: Floats) -> Document:
    attribute, actual = case.class_attribute, case.class_values[0]
    predicted = predicted_values(answer[np.newaxis], attribute.is_nominal)[0]
    if math.isnan(predicted):
        return [Paragraph("The model gives no answer for it.")]
    truth = "" if math.isnan(actual) else f" It really is {shortened(attribute.text(actual, 4))}."
    verdict = Paragraph((f"Predicted {attribute.name}: ", Strong(attribute.text(predicted, 4)), f".{truth}"))
    if not attribute.is_nominal:
        return [verdict]
    order = np.argsort(-answer, kind="stable")[:_MOST_CLASSES]
    rows = [[shortened(attribute.labels[code], 32), figure(answer[code])] for code in order]
    mark = Mark.CHOSEN if math.isnan(actual) else Mark.GOOD if actual == predicted else Mark.BAD
    return [verdict, Table(["Class", "Probability"], rows, row_marks(0, 2, mark))]
