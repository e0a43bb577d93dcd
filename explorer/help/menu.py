"""The Help menu's ways into the manual."""

from PySide6.QtCore import Qt
from PySide6.QtGui import QKeySequence
from PySide6.QtWidgets import QMenu, QTabWidget

from explorer import help
from explorer.state.context import Context


def add_help_items(menu: QMenu, tabs: QTabWidget, context: Context) -> None:
    def show(link: str = "") -> None:
        help.window.open_help(tabs.window(), context, link or help.manual.link_about(tabs.tabText(tabs.currentIndex())))

    manual = menu.addAction("Manual", QKeySequence("F1"), lambda: show())
    manual.setShortcutContext(Qt.ShortcutContext.ApplicationShortcut)
    menu.addAction("Reference of schemes", lambda: show("schemes"))
    menu.addAction("First steps: Lab 1", lambda: show("lab-1.md"))
    menu.addSeparator()
