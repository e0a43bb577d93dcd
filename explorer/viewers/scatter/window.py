"""The plot window. It shows any `ScatterPicture`: the data, a classifier's errors, a margin curve."""

from dataclasses import replace

from PySide6.QtCore import QSize
from PySide6.QtWidgets import QGridLayout, QHBoxLayout, QWidget

from core.figures.pictures import Picture
from core.figures.scatter import ScatterPicture
from core.formats.saving import save_data
from explorer.state.context import Context
from explorer.viewers.scatter.canvas import PlotCanvas
from explorer.viewers.scatter.controls import FULL_JITTER, ColourKey, chosen_attribute, list_attributes, slider
from explorer.viewers.scatter.instance_info import InstanceInfo
from explorer.viewers.scatter.outlining import Tool
from explorer.viewers.scatter.strips import Strips
from explorer.widgets.basics import MARGIN, ElidedLabel, SideWindow, button, column, drop_down, label, named, panel, row
from explorer.widgets.file_dialogs import ARFF_FILES, CSV_FILES, ask_to_save, failure_box
from explorer.widgets.image_buttons import ImageButtons
from explorer.widgets.panes import splitter


class PlotWindow(SideWindow):
    def __init__(self, parent: QWidget, context: Context, title: str, picture: ScatterPicture) -> None:
        super().__init__(parent, title, QSize(1120, 720))
        self._context = context
        lists, buttons = self._lists(picture), self._buttons(picture)
        self.plot = PlotCanvas(context.theme, picture)
        self._strips = Strips(context.theme, picture)
        self._info = InstanceInfo()
        self._key = ColourKey()
        self._advice = named("Advice", ElidedLabel("muted"))
        images = ImageButtons(context, self.plot.viewport(), self._picture, "quiet")
        self._plot_panel = panel("", column(self.plot, row(self._advice, images, grow=self._advice), grow=self.plot))
        strips = panel("Attributes", column(self._strips))
        side = splitter(strips, panel("Instance info", column(self._info)), vertical=True)
        body = splitter(self._plot_panel, side, [7000, 3000])
        key = panel("Class colour", column(self._key))
        self.setLayout(column(lists, buttons, body, key, grow=body, margin=MARGIN))

        self.plot.changed.connect(self._refresh)
        self.plot.picked.connect(lambda rows: self._info.show_rows(self.plot.picture, rows))
        self._strips.chosen.connect(lambda axis, index: self._axes[axis].setCurrentIndex(index))
        self._use_tool()
        self._refresh()
        self.plot.setFocus()

    def _lists(self, picture: ScatterPicture) -> QGridLayout:
        self._axes = [drop_down("X"), drop_down("Y")]
        self._colour = drop_down("Colour")
        self._tool = drop_down("Tool", [tool.value for tool in Tool])
        for widget, index in zip((*self._axes, self._colour), (picture.x, picture.y, picture.colour), strict=True):
            list_attributes(widget, picture.data.attributes, index)
        grid = QGridLayout()
        for place, widget in enumerate((*self._axes, self._colour, self._tool)):
            grid.addWidget(widget, *divmod(place, 2))
        for widget in self._axes:
            widget.currentIndexChanged.connect(self._use_axes)
        self._colour.currentIndexChanged.connect(self._use_style)
        self._tool.currentIndexChanged.connect(self._use_tool)
        return grid

    def _buttons(self, picture: ScatterPicture) -> QHBoxLayout:
        self._submit = button("Submit", self._keep_selected, "primary", "Keep only the selected instances in the plot")
        self._reset = button("Reset", self._show_all, tip="Show all the instances again")
        self._clear = button("Clear", lambda: self.plot.clear_outlines(), tip="Remove the rectangles and polygons")
        save = button("Save", self._save, tip="Save the instances in the plot as a data file")
        self._jitter = slider("Jitter", 0, FULL_JITTER, round(picture.jitter * FULL_JITTER))
        self._jitter.valueChanged.connect(self._use_style)
        self._jitter.setFixedWidth(300)
        return row(self._submit, self._reset, self._clear, save, None, label("Jitter"), self._jitter)

    def _use_axes(self) -> None:
        x, y = (widget.currentIndex() for widget in self._axes)
        self.plot.show_picture(replace(self.plot.picture.cleared(), x=x, y=y))

    def _use_style(self) -> None:
        colour, jitter = chosen_attribute(self._colour), self._jitter.value() / FULL_JITTER
        self.plot.show_picture(replace(self.plot.picture, colour=colour, jitter=jitter))

    def _use_tool(self) -> None:
        tool = Tool(self._tool.currentText())
        self.plot.use_tool(tool)
        self._advice.setText(tool.advice)

    def _keep_selected(self) -> None:
        self.plot.show_picture(self.plot.picture.submitted())

    def _show_all(self) -> None:
        self.plot.show_picture(replace(self.plot.picture.cleared(), kept=None))

    def _save(self) -> None:
        picture = self.plot.picture
        name = picture.data.relation[:40] + ("-selection" if picture.kept is not None else "")
        if path := ask_to_save(self, self._context, "Save instances", f"{name}.arff", ARFF_FILES, CSV_FILES):
            log, failed = self._context.workspace.log, failure_box(self, self._context)

            def saved(losses: str) -> None:
                log(f"Saved {path}" + (f". {losses}" if losses else ""))

            self._context.jobs.start(save_data, picture.table, path, on_success=saved, on_failure=failed)

    def _picture(self) -> tuple[Picture, str]:
        x, y = (scale.attribute.name[:40] for scale in self.plot.picture.scales)
        return self.plot.picture, f"{y}-against-{x}"

    def _refresh(self) -> None:
        picture = self.plot.picture
        self._plot_panel.setTitle(f"Plot ({picture.caption})")
        self._strips.show_picture(picture)
        self._key.show_key(picture.colouring, picture.mark_key)
        self._submit.setEnabled(len(picture.selected) > 0)
        self._clear.setEnabled(bool(picture.outlines))
        self._reset.setEnabled(picture.kept is not None or picture.view != picture.cleared().view)
