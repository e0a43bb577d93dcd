"""Copying a table."""

import csv
from html import escape

from PySide6.QtCore import QMimeData
from PySide6.QtGui import QGuiApplication

from core.dataset.table import Dataset
from core.formats.csv_writer import csv_text


def copy_cells(table: Dataset) -> None:
    """Word processors take the HTML. Spreadsheets take either, so both have their formulas disarmed."""
    text, copied = "".join(csv_text(table, "\t")), QMimeData()
    rows = csv.reader(text.splitlines(), "excel-tab")
    lines = ("".join(f"<td>{escape(cell)}</td>" for cell in cells) for cells in rows)
    copied.setHtml(f'<meta charset="utf-8"><table border="1"><tr>{"</tr><tr>".join(lines)}</tr></table>')
    copied.setText(text)
    QGuiApplication.clipboard().setMimeData(copied)
