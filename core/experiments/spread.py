"""Box plots of the folds behind an analysis."""

import numpy as np

from core.dataset.attribute import Attribute
from core.documents.blocks import Document, Figure, Paragraph
from core.experiments.analysis import Analysis
from core.experiments.output import short_names
from core.figures.boxes import Box, BoxesPicture
from core.figures.colours import class_colour
from core.support.errors import DataError


def fold_boxes(analysis: Analysis, line: int) -> BoxesPicture:
    names = short_names(analysis.column_names)
    values = {column: analysis.values(line, column) for column in analysis.shown_columns}
    drawn = {column: each[np.abs(each) < 1e150] for column, each in values.items()}
    if not (
        boxes := [Box.of(names[column], class_colour(column), each) for column, each in drawn.items() if len(each)]
    ):
        raise DataError(f"There are no values of {analysis.field} to draw.")
    return BoxesPicture(Attribute(analysis.field), "", boxes)


def boxes_document(analysis: Analysis, line: int) -> Document:
    caption = f"{analysis.field} in each test on {short_names(analysis.line_names)[line]}."
    remark = (
        "A box holds the middle half of the tests, and its line is their median. Boxes can overlap though a difference "
        "is significant, since the test looks at each pair of figures from the same fold."
    )
    return [Figure(fold_boxes(analysis, line), caption), Paragraph(remark, aside=True)]
