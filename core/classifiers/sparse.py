"""Reading a table by the cells that are not 0, which in word vectors are very few."""

import numpy as np

from core.arrays import Floats, Ints
from core.dataset.table import Dataset


def stored_cells(data: Dataset) -> tuple[Ints, Ints, Floats]:
    """The attribute, row and value of each cell that is not 0, attribute by attribute."""
    columns = data.columns
    if isinstance(columns, np.ndarray):
        attributes, rows = columns.nonzero()
        return attributes, rows, columns[attributes, rows]
    attributes = np.arange(len(data.attributes)).repeat(np.diff(columns.indptr))
    cells = attributes, columns.indices.astype(np.intp), columns.data
    if columns.data.all():
        return cells
    wanted = columns.data != 0  # a sparse file may spell a zero out
    return cells[0][wanted], cells[1][wanted], cells[2][wanted]
