"""The decision boundary of a result's classifier, over two attributes of the student's choice."""

from dataclasses import replace
from functools import partial

from PySide6.QtCore import QSignalBlocker, QSize
from PySide6.QtWidgets import QHBoxLayout, QWidget

from core.figures.boundary import BoundaryPicture
from core.figures.boundary_survey import MOST_LEARNT, boundaries, points_only, possible_axes
from core.figures.pictures import Picture
from core.results.classify import ClassifierResult
from core.scheme.kinds.classifier import Classifier
from explorer.jobs.queue import Job
from explorer.state.context import Context
from explorer.viewers.scatter.canvas import PlotCanvas
from explorer.viewers.scatter.controls import ColourKey, list_attributes
from explorer.viewers.scatter.instance_info import InstanceInfo
from explorer.widgets.basics import (
    MARGIN,
    ElidedLabel,
    SideWindow,
    column,
    drop_down,
    label,
    named,
    panel,
    row,
    set_role,
    tick_box,
)
from explorer.widgets.image_buttons import ImageButtons
from explorer.widgets.panes import splitter

_LEARN_AGAIN = "Other attributes: leave out, and learn again"
_HOLD = "Other attributes: hold at typical values"
_ADVICE = "Point anywhere to read the prediction. Click a point to see its row."
_LAST_AXES = "boundary_axes"  # so that the next classifier is shown on the same plane


class BoundaryWindow(SideWindow):
    def __init__(self, parent: QWidget, context: Context, title: str, result: ClassifierResult) -> None:
        super().__init__(parent, title, QSize(1120, 720))
        self._context, self._model = context, result.model
        # A model from a file has no training rows, so it is shown as it is, under the rows that it was tested on.
        self._classifier: Classifier | None = result.training.classifier if result.training else None
        self._data = result.training.data if result.training else result.predictions.data
        self._choices = possible_axes(self._data)
        self._job: Job | None = None
        x, y = self._first_axes()
        self.picture = points_only(self._data, x, y)
        controls = self._controls()
        self.plot = PlotCanvas(context.theme, self.picture)
        self._info = InstanceInfo()
        key = ColourKey()
        key.show_key(self.picture.colouring)
        self._remark, self._reading = named("Method", label(wrap=True)), named("Reading", ElidedLabel("muted"))
        self._remark.setMinimumHeight(2 * self._remark.fontMetrics().lineSpacing() + 2)  # or the plot would jump
        self._images = ImageButtons(context, self.plot.viewport(), self._to_save, "quiet")
        footer = row(self._reading, self._images, grow=self._reading)
        self._plot_panel = panel("", column(self.plot, footer, grow=self.plot))
        body = splitter(self._plot_panel, panel("Instance info", column(self._info)), [7700, 2300])
        colours = panel("Class colour", column(key))
        self.setLayout(column(controls, self._remark, body, colours, grow=body, margin=MARGIN))

        self.plot.picked.connect(lambda rows: self._info.show_rows(self.picture, rows))
        self.plot.pointed.connect(lambda place: self._reading.setText(self.picture.reading(place) or _ADVICE))
        self._work_out()
        self.plot.setFocus()

    def _first_axes(self) -> list[int]:
        """The axes last used if this data has them, or else numeric ones."""
        attributes, last = self._data.attributes, self._context.settings.texts(_LAST_AXES)
        by_name = {attributes[index].name: index for index in self._choices}
        remembered = [by_name[name] for name in last if name in by_name]
        return list(dict.fromkeys(remembered + sorted(self._choices, key=lambda each: attributes[each].is_nominal)))[:2]

    def _controls(self) -> QHBoxLayout:
        self._axes = [drop_down("X"), drop_down("Y")]
        self._others = drop_down("Other attributes", [_LEARN_AGAIN, _HOLD] if self._classifier else [_HOLD])
        attributes = [self._data.attributes[index] for index in self._choices]
        for widget, index in zip(self._axes, (self.picture.x, self.picture.y), strict=True):
            list_attributes(widget, attributes, self._choices.index(index))
            widget.currentIndexChanged.connect(self._use_axes)
        self._others.setMinimumWidth(self._others.fontMetrics().horizontalAdvance(_LEARN_AGAIN) + 50)
        self._others.currentIndexChanged.connect(self._work_out)
        layout = row(*self._axes, self._others)
        self._all_rows = tick_box("Learn from all rows", False)
        self._all_rows.toggled.connect(self._work_out)
        if self._classifier and len(self._data) > MOST_LEARNT:
            layout.addWidget(self._all_rows)
        return layout

    def _use_axes(self) -> None:
        x, y = (self._choices[widget.currentIndex()] for widget in self._axes)
        if x == y:  # the other axis's attribute was chosen, so they change places
            x, y = self.picture.y, self.picture.x
            for widget, index in zip(self._axes, (x, y), strict=True):
                with QSignalBlocker(widget):
                    widget.setCurrentIndex(self._choices.index(index))
        self._context.remember(_LAST_AXES, [self._data.attributes[index].name for index in (x, y)])
        self.picture = points_only(self._data, x, y)
        self.plot.show_picture(self.picture)
        self._work_out()

    def _work_out(self) -> None:
        if self._job:
            self._job.stop()
        source = self._classifier if self._others.currentText() == _LEARN_AGAIN else self._model
        self._all_rows.setEnabled(source is self._classifier)
        self._images.setEnabled(False)
        self._show(replace(self.picture, regions=None))
        self._say("Working it out...", "muted")
        self._reading.setText(_ADVICE)
        arguments = source, self._data, self.picture.x, self.picture.y, self._all_rows.isChecked()
        failed = partial(self._say, role="error")
        self._job = self._context.jobs.start(
            boundaries, *arguments, on_success=lambda _: self._images.setEnabled(True), on_failure=failed, owner=self
        )
        self._job.delivered.connect(self._show)
        self._job.progressed.connect(self._show_title)
        self._job.ended.connect(self._show_title)

    def _show(self, picture: BoundaryPicture) -> None:
        self.picture = replace(picture, view=self.plot.picture.view)
        self.plot.show_picture(self.picture)
        self._say(picture.remark, "")
        self._show_title()

    def _show_title(self) -> None:
        job = self._job
        activity = f" – {job.activity or 'Working'}, {job.fraction:.0%}" if job and job.is_running else ""
        self._plot_panel.setTitle(f"Plot ({self.picture.caption}){activity}")

    def _say(self, text: str, role: str) -> None:
        self._remark.setText(text)
        set_role(self._remark, role)

    def _to_save(self) -> tuple[Picture, str]:
        x, y = (scale.attribute.name[:40] for scale in self.picture.scales)
        return self.plot.picture, f"boundary-{y}-against-{x}"
