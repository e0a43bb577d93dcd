"""The working of UserClassifier: the regions that a case falls in, and what its leaf then says."""

import numpy as np

from core.algorithms.packages.user.user_classifier import UserClassifierModel
from core.extend import Dataset, Document, Heading, Paragraph, Query, Table, prediction_working

_MOST_LEAVES = 20


@prediction_working.register
def _prediction(model: UserClassifierModel, query: Query) -> Document:
    tree = model.tree
    leaves, parts = tree.leaves_reached(query.row)
    document: Document = [Heading("Path through the tree", 3)]
    if len(leaves) != 1:
        rows = [
            [" and ".join(tree.conditions(leaf)), tree.leaf_text(leaf), f"{part:.4f}"]
            for leaf, part in zip(leaves.tolist()[:_MOST_LEAVES], parts, strict=False)
        ]
        remark = (
            "The case lacks a value that a split needs. So it goes both ways there, in the shares that the training "
            "rows did, and the answers of its leaves are mixed in those shares."
        )
        return [*document, Paragraph(remark), Table(["Path", "Leaf", "Share"], rows)]
    leaf = int(leaves[0])
    steps = [
        [str(number), ", ".join(_value(query.row, index) for index in tree.test_at(node).attributes), condition]
        for number, (node, condition) in enumerate(zip(tree.path(leaf), tree.conditions(leaf), strict=False), 1)
    ]
    document += [Table(["Step", "The case has", "So it takes"], steps)] if steps else []
    if not tree.weights[leaf] > 0:
        return [*document, Paragraph("No training row came to this leaf, so it gives no answer.")]
    if leaf not in model.models:
        return [*document, Paragraph(f"It ends at the leaf {tree.leaf_text(leaf)}, and gets the class shares there.")]
    inner, attributes = model.models[leaf]
    row = query.row.select(attributes)
    ending = Paragraph(f"It ends at the leaf N{tree.numbers[leaf]}, which has a model of its own rows.")
    return [*document, ending, *prediction_working(inner, Query(row, inner.distributions(row)[0]))]


def _value(case: Dataset, index: int) -> str:
    value = case.column(index)[0]
    attribute = case.attributes[index]
    return f"{attribute.name} = {'missing' if np.isnan(value) else attribute.text(value)}"
