"""The linear model at a leaf of a model tree, as a table."""

import numpy as np

from core.documents.blocks import Document, Heading, Paragraph, Table
from core.documents.maths import Rich, Strong, significant
from core.scheme.shapes.model_tree import ModelTree
from core.support.errors import shortened

_MOST_TERMS = 80
_MOST_CLASSES = 6


def leaf_model_working(tree: ModelTree, leaf: int) -> Document:
    """With many classes, only the formulas of those that have the most rows there."""
    codes = np.sort(np.argsort(-tree.class_weights[leaf], kind="stable")[:_MOST_CLASSES])
    coefficients = tree.coefficients[leaf, codes]
    used = np.flatnonzero(coefficients.any(axis=0))
    rows: list[list[Rich]] = [
        [shortened(tree.columns[column], 40), *(significant(size) if size else "" for size in coefficients[:, column])]
        for column in used[:_MOST_TERMS]
    ]
    rows.append([Strong("Constant"), *map(significant, tree.constants[leaf, codes])])
    attribute = tree.header.class_attribute
    if tree.is_regression:
        headings = ["Coefficient"]
        remark = f"The predicted {shortened(attribute.name)} is the constant, plus each coefficient times its value."
    else:
        headings = [shortened(attribute.labels[code], 24) for code in codes]
        remark = (
            "A class's score is its constant, plus each coefficient times its value. "
            "Its probability goes as e to the power of that."
        )
    document: Document = [Heading(f"Its model: {tree.leaf_text(leaf)}", 3), Paragraph(remark)]
    document.append(Table(["Term", *headings], rows))
    if len(used) > _MOST_TERMS or len(codes) < tree.header.class_count:
        document.append(Paragraph("This is a part of the model. The output pane has all of it.", aside=True))
    return document
