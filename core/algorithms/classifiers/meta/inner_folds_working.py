"""The working of a scheme that chooses a classifier: the contest, and then the working of the winner."""

from core.algorithms.classifiers.meta.inner_folds import ChosenModel, lowest
from core.algorithms.classifiers.meta.multi_scheme import BestSchemeModel
from core.dataset.table import Dataset
from core.documents.blocks import Document, Heading, Paragraph, Table, row_marks
from core.documents.maths import figure
from core.explain.hooks import Query, model_working, prediction_working
from core.support.errors import shortened


@prediction_working.register
def _of_the_winner(model: ChosenModel, query: Query) -> Document:
    return prediction_working(model.inner, query)


@model_working.register
def _winners_model(model: ChosenModel, data: Dataset) -> Document:
    return model_working(model.inner, data)


@model_working.register
def _contest(model: BestSchemeModel, data: Dataset) -> Document:
    scheme = model.scheme
    rows = [
        [shortened(f"{each.short_name()} {each.changes}".strip()), figure(error)]
        for each, error in zip(scheme.classifiers, model.errors, strict=True)
    ]
    test = f"in a cross-validation of the training rows, with {scheme.num_folds} folds."
    if not scheme.cross_validates:
        test = "on the rows that it learnt from. That favours one which memorises them: set numFolds for a fair test."
    return [
        Heading("Choosing the classifier"),
        Paragraph(f"The first with the least error wins. Each was tested {test}"),
        Table(["Classifier", model.measure], rows, row_marks(lowest(model.errors), 2)),
        *model_working(model.inner, data),
    ]
