"""The samples and the recent files, as menus."""

from collections.abc import Callable
from contextlib import suppress
from functools import partial
from pathlib import Path

from PySide6.QtWidgets import QMenu, QPushButton, QWidget

from core.formats.samples import is_sample, samples
from core.support.errors import DataError
from explorer.state.context import Context
from explorer.widgets.basics import button, literal, tooltip

Opener = Callable[[Path], None]
_Entry = tuple[str, str, Path]  # text, tooltip and file

_RECENT = "recent_files"
_MOST_RECENT = 10


def recent_files(context: Context) -> list[Path]:
    return [Path(name) for name in context.settings.texts(_RECENT)]


def note_recent(context: Context, path: Path) -> None:
    """Samples are left out: they have a menu of their own."""
    if not is_sample(path):
        with suppress(DataError):  # the list then lasts until exit
            context.settings.put_first(_RECENT, str(path.absolute()), _MOST_RECENT)


def samples_menu(parent: QWidget, open_file: Opener) -> QMenu:
    def entries() -> list[_Entry]:
        return [(sample.name, f"{sample.about}\n\n{sample.credit}".strip(), sample.path) for sample in samples()]

    return _file_menu(parent, "Samples", entries, open_file)


def recent_menu(parent: QWidget, context: Context, opener: Opener) -> QMenu:
    return _file_menu(
        parent, "Recent", lambda: [(path.name, str(path), path) for path in recent_files(context)], opener
    )


def menu_button(menu: QMenu) -> QPushButton:
    widget = button(menu.title(), role="menu")
    widget.setMenu(menu)
    return widget


def _file_menu(parent: QWidget, title: str, entries: Callable[[], list[_Entry]], open_file: Opener) -> QMenu:
    menu = QMenu(title, parent, toolTipsVisible=True)

    def fill() -> None:
        menu.clear()
        for text, tip, path in entries():
            menu.addAction(literal(text), partial(open_file, path)).setToolTip(tooltip(tip))
        if menu.isEmpty():
            menu.addAction("The files that you open will be listed here").setEnabled(False)

    menu.aboutToShow.connect(fill)
    return menu
