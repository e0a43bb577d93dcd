"""The Datasets panel."""

from dataclasses import replace
from pathlib import Path

from core.dataset.table import Dataset
from core.experiments.design import Setup
from core.formats.files import data_files_in
from core.formats.samples import is_sample
from core.results.source import Source
from core.support.errors import counted
from explorer import data_editor
from explorer.experimenter.setup.ordered_list import OrderedList
from explorer.state.context import Context
from explorer.widgets.basics import button, column, row, tick_box, tooltip
from explorer.widgets.data_menus import menu_button, samples_menu
from explorer.widgets.file_dialogs import DATA_FILES, ask_for_folder, ask_to_open_several, failure_box

_OPEN_DATA_TIP = "The data as it is in the Explorer's Preprocess tab, with its class"
_RELATIVE_TIP = "A saved setup then finds its files from its own folder, so it works on another machine too"


class DatasetList(OrderedList[Path | Source]):
    def __init__(self, context: Context) -> None:
        super().__init__("Datasets")
        self._context = context
        self.relative = tick_box("Use relative paths", ticked=True)
        self.relative.setToolTip(tooltip(_RELATIVE_TIP))
        self._open_data = button("Add open data", lambda: self.add(context.workspace.source), tip=_OPEN_DATA_TIP)
        first = row(button("Add new...", self._add_files), self.edit_button, self.delete_button)
        second = row(
            menu_button(samples_menu(self, self.add)), button("Add folder...", self._add_folder), self._open_data
        )
        last = row(self.relative, None, self.up_button, self.down_button)
        self.setLayout(column(first, second, self.view, last, grow=self.view))
        context.workspace.data_changed.connect(self._follow_data)
        self._follow_data()

    def describe(self, item: Path | Source) -> tuple[str, str]:
        if isinstance(item, Path):
            return item.name, f"{'A sample' if is_sample(item) else item}\nIts class is its last attribute."
        data = item.data
        target = "no class" if data.class_index is None else f"class {data.class_attribute.name}"
        return f"{item.name} ({counted(len(data), 'instance')}, {target})", "The setup holds a copy of this table."

    def edit(self, place: int) -> None:
        def show(read: tuple[list[Source], list[str]]) -> None:
            (source,) = read[0]
            viewer = data_editor.Viewer(self, self._context.theme, source.data)
            viewer.accepted.connect(lambda: keep(source, viewer.data))
            viewer.open()

        def keep(source: Source, edited: Dataset) -> None:
            if edited is not source.data:
                self.put(place, replace(source, data=edited))

        reading = Setup(data=(self.items[place],)).sources
        self._context.jobs.start(reading, on_success=show, on_failure=failure_box(self, self._context), owner=self)

    def _follow_data(self) -> None:
        self._open_data.setEnabled(self._context.workspace.data is not None)

    def _add_files(self) -> None:
        self.add(*ask_to_open_several(self, self._context, "Add data sets", DATA_FILES))

    def _add_folder(self) -> None:
        def found(paths: list[Path]) -> None:
            self.add(*paths)

        if folder := ask_for_folder(self, self._context, "Add the data sets in a folder"):
            failed = failure_box(self, self._context)
            self._context.jobs.start(data_files_in, folder, on_success=found, on_failure=failed, owner=self)
