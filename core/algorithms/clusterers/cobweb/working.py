"""The working of Cobweb: the moves that it weighed for the first rows, and the category utility at the root."""

from itertools import islice

from core.algorithms.clusterers.cobweb import Cobweb
from core.algorithms.clusterers.cobweb.growth import Move
from core.algorithms.clusterers.cobweb.model import CobwebModel
from core.dataset.table import Dataset
from core.documents.blocks import Document, Heading, Mark, Paragraph, Table
from core.documents.maths import figure
from core.explain.cluster_parts import MOST_ROWS, first_of, row_label
from core.explain.concepts import concept_working
from core.explain.hooks import model_working


@model_working.register
def _working(model: CobwebModel, data: Dataset) -> Document:
    scheme = Cobweb(acuity=model.acuity, cutoff=model.cutoff, seed=model.seed)
    growth = scheme.growth(data)
    lines = []
    marks = {}
    for turn, (row, choices) in enumerate(islice(scheme.insertions(growth, len(data)), MOST_ROWS)):
        scores = {choice.move: figure(choice.utility) for choice in choices}
        outcome = "Stays in the root" if not growth.root.children else "Gets the root's second leaf"
        if choices:
            best = max(choices, key=lambda choice: choice.utility)
            marks[turn, 1 + list(Move).index(best.move)] = Mark.CHOSEN
            outcome = best.move.value if best.utility >= model.cutoff else "Below the cutoff: no children"
        lines.append([row_label(data, row), *(scores.get(move, "") for move in Move), outcome])
    order = "in the order of the file" if model.seed < 0 else f"shuffled with the seed {model.seed}"
    return [
        Heading("Cobweb, row by row"),
        Paragraph(
            f"The rows come one at a time, {order}. At each node, Cobweb works out the category utility of four moves: "
            "a new leaf for the row, putting it in the child that is its best host, merging the two best hosts, and "
            "splitting the best host into its children. It makes the best move, and goes on down. This is at the root:"
        ),
        Table(["Row", *(move.value for move in Move), "Outcome"], lines, marks),
        *first_of(len(data), "rows"),
        Paragraph(
            "A leaf cannot be split. As in Weka, no merge is tried if the best host is the first child.", aside=True
        ),
        *concept_working(model.tree, 0),
        Paragraph("For any other node, choose Visualize tree and click it.", aside=True),
    ]
