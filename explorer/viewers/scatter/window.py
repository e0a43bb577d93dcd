"""The plot window. It shows any `ScatterPicture`: the data, a classifier's errors, a margin curve."""

from dataclasses import replace

from PySide6.QtCore import QSize
from PySide6.QtWidgets import QWidget

from core.figures.scatter import ScatterPicture
from core.formats.saving import save_data
from explorer.state.context import Context
from explorer.viewers.scatter.panel import PlotPanel
from explorer.widgets.basics import SideWindow, button, column
from explorer.widgets.file_dialogs import ARFF_FILES, CSV_FILES, ask_to_save, failure_box


class PlotWindow(SideWindow):
    def __init__(self, parent: QWidget, context: Context, title: str, picture: ScatterPicture) -> None:
        super().__init__(parent, title, QSize(1120, 720))
        self._context = context
        self._submit = button("Submit", self._keep_selected, "primary", "Keep only the selected instances in the plot")
        self._reset = button("Reset", self._show_all, tip="Show all the instances again")
        self._clear = button("Clear", lambda: self.plot.clear_outlines(), tip="Remove the outlines")
        save = button("Save", self._save, tip="Save the instances in the plot as a data file")
        panel = PlotPanel(context, picture, [self._submit, self._reset, self._clear, save])
        self.setLayout(column(panel))
        self.plot = panel.plot
        self.plot.changed.connect(self._refresh)
        self._refresh()
        self.plot.setFocus()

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

    def _refresh(self) -> None:
        picture = self.plot.picture
        self._submit.setEnabled(len(picture.selected) > 0)
        self._clear.setEnabled(bool(picture.outlines))
        self._reset.setEnabled(picture.kept is not None or picture.view != picture.cleared().view)
