"""A scatter plot with its lists, strips and key. A window adds the buttons that act on what is outlined."""

from dataclasses import replace

from PySide6.QtCore import QSignalBlocker
from PySide6.QtWidgets import QGridLayout, QWidget

from core.figures.pictures import Picture
from core.figures.scatter import ScatterPicture
from explorer.state.context import Context
from explorer.viewers.scatter.canvas import PlotCanvas
from explorer.viewers.scatter.controls import FULL_JITTER, ColourKey, chosen_attribute, list_attributes, slider
from explorer.viewers.scatter.instance_info import InstanceInfo
from explorer.viewers.scatter.outlining import Tool
from explorer.viewers.scatter.strips import Strips
from explorer.widgets.basics import MARGIN, ElidedLabel, column, drop_down, label, named, panel, row
from explorer.widgets.image_buttons import ImageButtons
from explorer.widgets.panes import splitter


class PlotPanel(QWidget):
    def __init__(
        self, context: Context, picture: ScatterPicture, buttons: list[QWidget], tool: Tool = Tool.INSTANCE
    ) -> None:
        super().__init__()
        lists = self._lists(picture, tool)
        self._jitter = slider("Jitter", 0, FULL_JITTER, round(picture.jitter * FULL_JITTER))
        self._jitter.valueChanged.connect(self._use_style)
        self._jitter.setFixedWidth(300)
        tools = row(*buttons, None, label("Jitter"), self._jitter)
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
        self.setLayout(column(lists, tools, body, key, grow=body, margin=MARGIN))

        self.plot.changed.connect(self._refresh)
        self.plot.picked.connect(lambda rows: self._info.show_rows(self.plot.picture, rows))
        self._strips.chosen.connect(lambda axis, index: self._axes[axis].setCurrentIndex(index))
        self._use_tool()
        self._refresh()

    def _lists(self, picture: ScatterPicture, tool: Tool) -> QGridLayout:
        self._axes = [drop_down("X"), drop_down("Y")]
        self._colour = drop_down("Colour")
        self._tool = drop_down("Tool", [each.value for each in Tool])
        self._tool.setCurrentText(tool.value)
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

    def _picture(self) -> tuple[Picture, str]:
        x, y = (scale.attribute.name[:40] for scale in self.plot.picture.scales)
        return self.plot.picture, f"{y}-against-{x}"

    def _refresh(self) -> None:
        picture = self.plot.picture
        for widget, index in zip(self._axes, (picture.x, picture.y), strict=True):
            with QSignalBlocker(widget):
                widget.setCurrentIndex(index)
        self._plot_panel.setTitle(f"Plot ({picture.caption})")
        self._strips.show_picture(picture)
        self._key.show_key(picture.colouring, picture.mark_key)
