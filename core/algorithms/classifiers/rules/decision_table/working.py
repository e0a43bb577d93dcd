"""The working of DecisionTable: how its attributes were chosen, and the cell that a case falls in."""

from core.algorithms.classifiers.rules.decision_table.model import NO_CELL, TableModel
from core.algorithms.classifiers.rules.decision_table.scoring import LEAVE_ONE_OUT, Measure
from core.dataset.table import Dataset
from core.documents.blocks import Document, Equation, Heading, Paragraph, Suggestion, Table
from core.documents.maths import Fraction, Var, amount, figure, joined, share
from core.explain.hooks import Query, model_working, prediction_working
from core.support.arrays import Floats
from core.support.errors import listed, shortened

_MOST_CLASSES = 10
_MERITS = {Measure.ACCURACY: "Accuracy (%)", Measure.RMSE: "RMSE", Measure.MAE: "MAE", Measure.AUC: "ROC area"}


@model_working.register
def _search(model: TableModel, data: Dataset) -> Document:
    def names(attributes: tuple[int, ...]) -> str:
        return listed([model.header.attributes[index].name for index in attributes], 6)

    rows: list[list[str]] = []
    for added, removed, merit in model.found.trail:
        step = ". ".join(f"{verb} {names(each)}" for verb, each in (("Add", added), ("Remove", removed)) if each)
        rows.append([step if rows else f"Start with {names(added) or 'no attribute'}", figure(abs(merit))])
    left_out = "row" if model.folds == LEAVE_ONE_OUT else f"of {model.folds} folds"
    return [
        Heading("Choosing the table's attributes"),
        Paragraph(
            f"A set of attributes is judged by taking each {left_out} out of its table in turn, and predicting it from "
            "what is left. These are the steps at which the search found a better set."
        ),
        Table(["Step", _MERITS[model.measure]], rows),
        Paragraph("These figures chose the attributes, so they are too good as a score on new data.", aside=True),
    ]


@prediction_working.register
def _prediction(model: TableModel, query: Query) -> Document:
    keys = model.keys(query.row)
    document: Document = [Heading("Looking it up", 3), _key_table(model, query.row, keys)]
    if (cell := int(model.look_up(keys)[0])) != NO_CELL:
        document.append(Paragraph(f"That is rule {cell + 1} of {len(model.table)}."))
        start = "Each class starts at 1, except for that of the first training row in the cell."
        return document + _answer(model, model.table[cell], query.distribution, "cell", start)
    if model.nearest:
        document.append(Paragraph("No training row has these values, so the nearest rows decide, by these attributes."))
        inner = prediction_working(model.nearest, query._replace(row=keys))
        return document + [each for each in inner if not isinstance(each, Suggestion)]  # this IBk has no options
    document.append(Paragraph("No training row has these values, so all the training rows decide."))
    return document + _answer(model, model.overall, query.distribution, "data", "Each class starts at 1.")


def _key_table(model: TableModel, case: Dataset, keys: Dataset) -> Table | Paragraph:
    rows = [
        [
            shortened(case.attributes[index].name, 32),
            shortened(case.attributes[index].text(case.column(index)[0]), 32),
            shortened(keys.attributes[place].text(keys.column(place)[0]), 48),
        ]
        for place, index in enumerate(model.found.attributes)
    ]
    if not rows:
        return Paragraph("The search found no attribute that helps, so the table has one cell, which fits every case.")
    return Table(["Attribute of the table", "Value", "Looked up as"], rows)


def _answer(model: TableModel, line: Floats, answer: Floats, where: str, start: str) -> Document:
    target = model.header.class_attribute
    if not target.is_nominal:
        return [Equation("Prediction", f"the mean of the rows in the {where}", share(*line), figure(answer[0]))]
    best = int(answer.argmax())
    shown = sorted((-line).argsort(kind="stable")[:_MOST_CLASSES])
    name = Var("P"), f"({shortened(target.labels[best], 24)})"
    numbers = Fraction(amount(line[best]), joined(" + ", map(amount, line)))
    return [
        Table(["Class", "Count"], [[shortened(target.labels[code], 32), amount(line[code])] for code in shown]),
        Paragraph(f"A count is the weight of the training rows of that class. {start}", aside=True),
        Equation(name, Fraction("its count", "all counts"), numbers, figure(answer[best])),
    ]
