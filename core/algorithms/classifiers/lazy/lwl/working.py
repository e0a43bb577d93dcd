"""The working of LWL: the weights of the neighbours, and the model that is learnt from them."""

from core.algorithms.classifiers.lazy.lwl import LWLModel
from core.documents.blocks import Document, Heading, Listing, Paragraph
from core.documents.maths import figure
from core.explain.hooks import Query, because, prediction_working
from core.explain.neighbours import rows_table
from core.support.errors import counted

_MOST_ROWS = 10
_MOST_LINES = 60


@prediction_working.register
def _prediction(model: LWLModel, query: Query) -> Document:
    near = next(model.neighbourhoods(query.row), None)
    if near is None or not len(near.rows):
        return because("No stored row can be a neighbour, so the prediction is that of ZeroR.")
    local = model.local_model(near)
    lines = str(local).strip().splitlines()
    columns = {"Distance": map(figure, near.distances), "Weight": map(figure, near.weights)}
    return [
        Heading("Weights by distance", 3),
        Paragraph(
            f"It takes the {counted(len(near.rows), 'training row')} nearest to the case. A row's weight is multiplied "
            f"by {model.kernel.formula}, where u is its distance divided by the largest, {figure(near.distances[-1])}. "
            "The weights are then scaled so that their sum stays the same."
        ),
        *rows_table(model.stored, query, near.rows, columns, _MOST_ROWS),
        Heading(f"What {model.options.classifier.short_name()} learns from them, for this case alone", 3),
        Listing("\n".join(lines[:_MOST_LINES] + ["…"] * (len(lines) > _MOST_LINES))),
        *prediction_working(local, query._replace(training=None)),
    ]
