"""Tools, Package manager."""

from PySide6.QtCore import QSize, Qt
from PySide6.QtWidgets import QAbstractItemView, QHeaderView, QWidget

from explorer.state.context import Context
from explorer.widgets.basics import Dialog, button, column, fit_on_screen, label, panel, row
from explorer.widgets.notice import Notice
from explorer.widgets.tables import TextRows, plain_table


class PackageManager(Dialog):
    def __init__(self, parent: QWidget, context: Context) -> None:
        super().__init__(parent, "Package manager")
        self._context, self._packages = context, context.registry.packages
        self._rows = TextRows()
        self._table = plain_table("Packages", self._rows)
        self._list(selected=0)
        self._table.setSelectionMode(QAbstractItemView.SelectionMode.SingleSelection)
        self._table.horizontalHeader().setSectionResizeMode(0, QHeaderView.ResizeMode.Stretch)
        self._table.horizontalHeader().setStretchLastSection(False)
        self._table.selectionModel().currentRowChanged.connect(self._refresh)
        self._title, self._description = label(role="strong"), label(wrap=True)
        self._description.setAlignment(Qt.AlignmentFlag.AlignTop)
        self._install = button("Install", lambda: self._switch(True), "primary")
        self._uninstall = button("Uninstall", lambda: self._switch(False))
        self._notice = Notice()
        self._notice.tell(
            "These packages are already on this computer. Installing one needs no network and no restart."
        )
        about = panel("Description", column(self._title, self._description, grow=self._description))
        buttons = row(self._install, self._uninstall, None, button("Close", self.accept))
        self.setLayout(column(panel("Packages", column(self._table)), about, self._notice, buttons, margin=14))
        fit_on_screen(self, QSize(720, 480))
        self._refresh()

    def _list(self, selected: int) -> None:
        self._rows.show_rows(("Package", "Version", "Status"), len(self._packages), self._texts)
        self._table.selectRow(selected)

    def _texts(self, line: int) -> tuple[str, str, str]:
        found = self._packages[line]
        return found.name, found.version, self._context.registry.status(found).capitalize()

    def _switch(self, installed: bool) -> None:
        line = self._table.currentIndex().row()
        message = self._context.set_installed(self._packages[line].name, installed)
        self._notice.tell(message + (" Its schemes are under Choose now." if installed else ""))
        self._list(line)
        self._refresh()

    def _refresh(self) -> None:
        line = self._table.currentIndex().row()
        found = self._packages[line] if line >= 0 else None
        installed = found is not None and self._context.registry.is_installed(found.name)
        self._install.setEnabled(found is not None and not found.fault and not installed)
        self._uninstall.setEnabled(installed)
        if found:
            schemes = ", ".join(entry.path for entry in found.package.schemes)
            self._title.setText(found.package.title)
            self._description.setText(found.package.description + (f"\n\nSchemes: {schemes}" if schemes else ""))
