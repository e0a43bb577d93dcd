"""What the Visualize tab holds: the plot matrix and its controls."""

from PySide6.QtWidgets import QGridLayout, QLineEdit, QWidget

from core.compat.numbers import parse_number, rounded
from core.dataset.table import Dataset
from core.figures.matrix import MatrixPicture
from core.figures.scatter import ScatterPicture
from core.support.errors import OptionError, shortened
from explorer import viewers
from explorer.state.context import Context
from explorer.state.text_size import scaled
from explorer.viewers.scatter.controls import FULL_JITTER, ColourKey, chosen_attribute, list_attributes, slider
from explorer.viewers.scatter.matrix_view import MatrixView
from explorer.widgets.attribute_picker import AttributePicker
from explorer.widgets.basics import (
    MARGIN,
    ElidedLabel,
    button,
    column,
    drop_down,
    label,
    named,
    panel,
    row,
    set_role,
    tooltip,
)
from explorer.widgets.image_buttons import ImageButtons
from explorer.widgets.prompt import prompt

_PERCENT_RULE = "The percentage must be a number above 0 and up to 100."
_MOST_SEED_DIGITS = 18


class MatrixPage(QWidget):
    _data: Dataset

    def __init__(self, context: Context) -> None:
        super().__init__()
        self._context = context
        self._shown: list[int] = []
        self._percent, self._seed = 100.0, 1
        self._matrix, self._key = MatrixView(context.theme), ColourKey()
        self._matrix.opened.connect(self._open_cell)
        self._caption = named("Plotted", ElidedLabel("muted"))
        canvas = self._matrix.viewport()
        images = ImageButtons(context, canvas, lambda: (self._matrix.exported(), "plot-matrix"), "quiet")
        plots = panel("Plot Matrix", column(self._matrix, row(self._caption, images, grow=self._caption)))
        controls = row(self._controls(), key := panel("Class Colour", column(self._key, None)), grow=key)
        self.setLayout(column(plots, controls, grow=plots, margin=MARGIN))

    def _controls(self) -> QWidget:
        self._plot_size, self._point_size = slider("PlotSize", 50, 500, 100), slider("PointSize", 1, 10, 1)
        self._jitter, self._colour = slider("Jitter", 0, FULL_JITTER, 0), drop_down("Colour")
        self._captions = {each: label() for each in (self._plot_size, self._point_size, self._jitter)}
        self._percent_field = named("SubSample percentage", QLineEdit("100"))
        self._percent_field.setFixedWidth(scaled(56))
        grid = QGridLayout()
        for line, (control, caption) in enumerate(self._captions.items()):
            grid.addWidget(caption, line, 0)
            grid.addWidget(control, line, 1)
            control.valueChanged.connect(self._redraw)
        grid.addWidget(self._colour, 3, 0, 1, 2)
        tip = "There is no need to press this: every change shows at once."
        grid.addWidget(button("Update", self._redraw, tip=tip), 1, 2)
        grid.addWidget(button("Select Attributes", self._select_attributes), 2, 2)
        grid.addLayout(row(button("SubSample %", self._ask_sample), self._percent_field), 3, 2)
        grid.setColumnMinimumWidth(0, self.fontMetrics().horizontalAdvance("PointSize: [000]"))
        grid.setColumnMinimumWidth(1, 200)
        grid.setVerticalSpacing(4)
        self._colour.currentIndexChanged.connect(self._redraw)
        self._percent_field.textChanged.connect(self._read_percent)
        return panel("", grid, "untitled")

    def show_data(self, data: Dataset) -> None:
        """The choice of attributes and colour lasts while the attributes keep their names and the class stays."""
        old = self._matrix.picture.data if self._matrix.has_picture else None
        colour = data.class_index
        if old is None or [each.name for each in old.attributes] != [each.name for each in data.attributes]:
            self._shown = list(range(len(data.attributes)))
        elif old.class_index == data.class_index:
            colour = chosen_attribute(self._colour)
        self._data = data
        list_attributes(self._colour, data.attributes, colour)
        self._redraw()

    def _redraw(self) -> None:
        colour = chosen_attribute(self._colour)
        looks = self._plot_size.value(), self._point_size.value(), self._jitter.value() / FULL_JITTER
        picture = MatrixPicture(self._data, self._shown, self._shown[::-1], colour, *looks, self._percent, self._seed)
        self._matrix.show_picture(picture)
        self._key.show_key(picture.colouring)
        for control, caption in self._captions.items():
            caption.setText(f"{control.accessibleName()}: [{control.value()}]")
        count = len(self._data.attributes)
        some = f" and {len(self._shown)} of {count} attributes" if len(self._shown) < count else ""
        bands = " Missing values lie in the grey bands." if self._data.has_missing[self._shown].any() else ""
        self._caption.setText(f"Showing {picture.caption}{some}. Click a plot to open it.{bands}")

    def _open_cell(self, x: int, y: int) -> None:
        jitter = self._jitter.value() / FULL_JITTER
        picture = ScatterPicture(self._data, x, y, chosen_attribute(self._colour), jitter=jitter)
        viewers.PlotWindow(self, self._context, f"Visualizing {shortened(self._data.relation)}", picture).show()

    def _select_attributes(self) -> None:
        data = self._data
        picker = AttributePicker(self, data.attributes, set(self._shown))

        def use() -> None:
            if self._data is data:  # a filter may have finished meanwhile
                self._shown = picker.ticked
                self._redraw()

        picker.accepted.connect(use)
        picker.open()

    def _read_percent(self, text: str) -> None:
        percent = _percentage(text)
        set_role(self._percent_field, "" if percent else "error")
        self._percent_field.setToolTip("" if percent else tooltip(_PERCENT_RULE))
        self._percent = percent or self._percent
        self._redraw()

    def _ask_sample(self) -> None:
        fields = {"Percentage": rounded(self._percent, 6), "Random seed": str(self._seed)}
        prompt(self, "SubSample", fields, self._use_sample, "The matrix draws a random sample. The data stays whole.")

    def _use_sample(self, percent: str, seed: str) -> None:
        if not _percentage(percent):
            raise OptionError(_PERCENT_RULE)
        if not seed.strip().isdecimal() or len(seed) > _MOST_SEED_DIGITS:
            raise OptionError(f"The seed must be a whole number from 0 up, of at most {_MOST_SEED_DIGITS} digits.")
        self._seed = int(seed)
        self._percent_field.setText(percent.strip())
        self._redraw()


def _percentage(text: str) -> float | None:
    try:
        percent = parse_number(text)
    except ValueError:
        return None
    return percent if 0 < percent <= 100 else None
