"""The working behind one prediction: of a test row, or of a new case."""

import math
from collections.abc import Sequence

import numpy as np

from core.dataset.table import Cell, Dataset
from core.documents.blocks import Document, Heading, Mark, Paragraph, Table, row_marks
from core.documents.maths import Rich, Strong, figure
from core.evaluation.classification import Evaluation, FullEvaluation
from core.explain.hooks import Query, prediction_working
from core.explain.tree.path import path_working
from core.scheme.kinds.classifier import Model, predicted_values
from core.scheme.kinds.tree_model import TreeModel
from core.support.arrays import Floats, Ints
from core.support.errors import DataError, counted, shortened

_MOST_VALUES = 40
_MOST_CHARACTERS = 16_000  # of all the values, so that a story can be read whole
_MOST_CLASSES = 10


def row_working(model: Model, evaluation: Evaluation, row: int) -> Document:
    """For the test row at this position of its table, from 0. `model` is that of all the training data."""
    predictions = evaluation.predictions
    training = _all_rows(evaluation)
    places = np.flatnonzero(predictions.rows == row)
    if not len(places):
        raise DataError(f"Row {row + 1} is not among the {counted(len(predictions.rows), 'row')} that were tested.")
    fold = int(predictions.folds[places[0]])
    document = list[Heading | Paragraph]([Heading(f"Row {row + 1}")])
    if isinstance(evaluation, FullEvaluation) and (rows := evaluation.training_rows(fold)) is not None:
        model = evaluation.classifier.fit(evaluation.data.take(rows))
        training = (evaluation.data, rows)
        test = f"in fold {fold + 1}" if evaluation.mode.round_count > 1 else "after the split"
        remark = f"It was tested {test}, by a model that learnt from {counted(len(rows), 'other row')}."
        document.append(Paragraph(f"{remark} That model is used here. It may differ from the one in the text."))
    if len(earlier := predictions.rows[predictions.folds.searchsorted(fold) : places[0]]):
        model = model.after_predicting(predictions.data.take(earlier))
    return [*document, *_working(model, predictions.data.take(np.array([row])), training)]


def case_working(model: Model, evaluation: Evaluation | None, values: Sequence[Cell]) -> Document:
    """For a new case, given a value for each attribute but the class."""
    return [Heading("A new case"), *_working(model, model.case(values), _all_rows(evaluation))]


def _all_rows(evaluation: Evaluation | None) -> tuple[Dataset, Ints] | None:
    return (evaluation.data, np.arange(len(evaluation.data))) if isinstance(evaluation, FullEvaluation) else None


def _working(model: Model, case: Dataset, training: tuple[Dataset, Ints] | None) -> Document:
    answer = model.distributions(case)[0]
    return [values_paragraph(case), *_verdict(case, answer), *prediction_working(model, Query(case, answer, training))]


def values_paragraph(case: Dataset) -> Paragraph:
    """The values of a case. If there are very many attributes, as in a text, only those that are not 0."""
    values = case.block(range(len(case.attributes)))[:, 0]
    indices = case.predictors
    shown = [index for index in indices if len(indices) <= _MOST_VALUES or values[index] != 0]
    pairs = [(case.attributes[index].name, case.attributes[index].text(values[index])) for index in shown]
    parts: list[Rich] = []
    for name, text in pairs[:_MOST_VALUES]:
        value = Strong(shortened(text, _MOST_CHARACTERS // min(len(pairs), _MOST_VALUES)))
        parts += [f"{', ' if parts else ''}{shortened(name)} = ", value]
    more = f" and {len(pairs) - _MOST_VALUES} more" if len(pairs) > _MOST_VALUES else ""
    if len(pairs) < len(indices):
        more += f". The other {len(indices) - len(pairs)} values are 0."
    return Paragraph((*parts, more) if parts else "All its values are 0.")


def _verdict(case: Dataset, answer: Floats) -> Document:
    attribute = case.class_attribute
    actual = case.class_values[0]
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


@prediction_working.register
def _path(model: TreeModel, query: Query) -> Document:
    return path_working(model.tree, query.row, query.distribution)
