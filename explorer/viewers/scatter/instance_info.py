"""The values of the rows under a click."""

import numpy as np
from PySide6.QtWidgets import QHeaderView, QWidget

from core.dataset.attribute import Attribute, Kind
from core.figures.scales import one_line
from core.figures.scatter import ScatterPicture
from core.support.arrays import Ints
from explorer.widgets.basics import column, label, named
from explorer.widgets.tables import TextRows, fit_columns, plain_table

_MOST_ROWS = 20
_ADVICE = "Click a point to see its row. Or move the cross with the arrow keys, and press Space."


class InstanceInfo(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self._lines = TextRows()
        self._table = plain_table("Instance info", self._lines)
        self._table.horizontalHeader().setResizeContentsPrecision(30)
        self._table.setHorizontalScrollMode(QHeaderView.ScrollMode.ScrollPerPixel)
        self._note = named("Instances here", label(_ADVICE, "muted", wrap=True))
        self.setLayout(column(self._note, self._table, grow=self._table))

    def show_rows(self, picture: ScatterPicture, rows: Ints) -> None:
        """A column for each row, and a line for each attribute: first those that are plotted."""
        data, listed = picture.data, rows[:_MOST_ROWS]
        plotted = [index for index in (picture.x, picture.y, picture.colour) if index is not None]
        order = list(dict.fromkeys([*plotted, *range(len(data.attributes))]))

        def texts(line: int) -> list[str]:
            attribute, values = data.attributes[order[line]], data.cells(np.full(len(listed), order[line]), listed)
            return [one_line(attribute.name), *(_cell_text(attribute, value) for value in values.tolist())]

        numbers = map(picture.row_number, listed.tolist())
        headings = ["Attribute", *(f"Row {number}" if number else "Start" for number in numbers)]
        if data.row_names:
            headings[1:] = (one_line(data.row_name(row), 30) for row in listed.tolist())
        self._lines.show_rows(headings if len(rows) else [], len(order) if len(rows) else 0, texts)
        self._table.horizontalHeader().setMaximumSectionSize(self.width() // 2)
        fit_columns(self._table)
        nearest = f" These are the nearest {len(listed)}." if len(rows) > len(listed) else ""
        self._note.setText(f"{len(rows)} instances are here.{nearest}" if len(rows) else _ADVICE)
        self._note.setVisible(len(rows) != 1)


def _cell_text(attribute: Attribute, value: float) -> str:
    """A tiny number must not read as 0, when the plot shows that it is not."""
    is_tiny = attribute.kind is Kind.NUMERIC and abs(value) < 0.001
    return f"{value:.6g}" if is_tiny else one_line(attribute.text(value), 300)
