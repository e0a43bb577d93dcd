"""The working of LMT's prediction: the path to a leaf, and that leaf's scores."""

from core.algorithms.classifiers.functions.scores_working import linear_scores_working
from core.algorithms.classifiers.functions.sums import CODED
from core.algorithms.classifiers.trees.lmt import LMTModel
from core.documents.blocks import Document, Paragraph
from core.explain.hooks import Query, prediction_working
from core.explain.tree.path import model_path_working

_MISREAD = "As in Weka with convertNominal, the values below are those of other columns than their names say."


@prediction_working.register
def _prediction(model: LMTModel, query: Query) -> Document:
    tree = model.tree
    table, examples = model.inputs.tables(query.row)
    leaf = int(tree.leaves_of(table)[0])
    formulas = tree.columns, tree.coefficients[leaf], tree.constants[leaf]
    return [
        Paragraph(CODED, aside=True),
        *model_path_working(tree, table, leaf),
        *[Paragraph(_MISREAD)] * model.inputs.is_misread,
        *linear_scores_working(model.header.class_attribute.labels, *formulas, examples.cells[0], query.distribution),
    ]
