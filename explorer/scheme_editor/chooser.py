"""The tree that drops down from Choose."""

from dataclasses import dataclass

from PySide6.QtCore import QEvent, QObject, QPoint, QSize, Qt, Signal
from PySide6.QtGui import QColor, QKeyEvent
from PySide6.QtWidgets import QApplication, QFrame, QHeaderView, QLineEdit, QTreeWidget, QTreeWidgetItem, QWidget

from core.dataset.table import Dataset
from core.scheme.base import Family, Scheme
from core.scheme.lacking import lacking_message, nearest_name
from core.scheme.packages import Entry
from core.support.errors import PukekoError, nearest
from explorer.state.context import Context
from explorer.state.text_size import text_scale
from explorer.widgets.basics import column, label, named, tooltip

_SIZE = QSize(620, 520)


@dataclass(frozen=True)
class _Leaf:
    entry: Entry
    scheme: Scheme | None
    """None if it cannot be loaded."""
    package: str | None
    """The package to install first, if any."""
    unfit: str

    @property
    def remark(self) -> str:
        return f"Click to install {self.package}" if self.package else self.unfit.partition(". ")[0]

    @property
    def description(self) -> str:
        install = f"It comes with Pukeko, in the package {self.package}. No network is needed." if self.package else ""
        return "\n".join(filter(None, [self.scheme.about()[0] if self.scheme else "", self.unfit or install]))


class Chooser(QFrame):
    """One click on a scheme picks it. A scheme that does not suit the data is grey, and can still be picked."""

    picked = Signal(object)

    def __init__(
        self, anchor: QWidget, context: Context, family: Family, current: Scheme | None, data: Dataset | None
    ) -> None:
        """`data` is what the scheme will be given, if that is known."""
        super().__init__(anchor, Qt.WindowType.Popup)
        self.setObjectName("popup")
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self._context, self._family, self._current = context, family, current
        self._leaves = {entry.path: self._leaf(entry, data) for entry in context.registry.entries(family)}
        self._search = named("Search", QLineEdit(placeholderText="Search by name", clearButtonEnabled=True))
        self._search.textChanged.connect(self._fill)
        self._search.installEventFilter(self)
        self._tree = named("Schemes", QTreeWidget(columnCount=2))
        self._tree.setHeaderHidden(True)
        self._tree.setMouseTracking(True)
        self._tree.header().setSectionResizeMode(0, QHeaderView.ResizeMode.ResizeToContents)
        self._tree.setIndentation(16)
        self._tree.setExpandsOnDoubleClick(False)
        self._tree.installEventFilter(self)
        self._tree.itemClicked.connect(self._activate)
        self._tree.itemEntered.connect(self._describe)
        self._tree.currentItemChanged.connect(self._describe)
        self._description = label(role="muted", wrap=True)
        self._description.setAlignment(Qt.AlignmentFlag.AlignTop)
        self._description.setFixedHeight(5 * self.fontMetrics().lineSpacing())
        self.setLayout(column(self._search, self._tree, self._description, margin=10))
        self._tree.ensurePolished()  # so that the rows get the style sheet's height
        self._fill("")

    def drop_from(self, anchor: QWidget) -> None:
        screen, corner = anchor.screen().availableGeometry(), anchor.mapToGlobal(QPoint(0, anchor.height() + 2))
        self.resize((_SIZE * text_scale()).boundedTo(screen.size()))
        self.move(min(corner.x(), screen.right() - self.width()), min(corner.y(), screen.bottom() - self.height()))
        self.show()
        self._search.setFocus()

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        """Enter picks, and the arrow keys work from the search box too."""
        if not isinstance(event, QKeyEvent) or event.type() != QEvent.Type.KeyPress:
            return False
        if event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter) and (item := self._tree.currentItem()):
            self._activate(item)
            return True
        is_arrow = event.key() in (Qt.Key.Key_Up, Qt.Key.Key_Down)
        return is_arrow and watched is self._search and QApplication.sendEvent(self._tree, event)

    def _leaf(self, entry: Entry, data: Dataset | None) -> _Leaf:
        package = self._context.registry.missing_package(entry)
        try:
            scheme = entry.load().as_chosen()
        except PukekoError as error:
            return _Leaf(entry, None, None, str(error))
        problems = scheme.problems(data) if data is not None else []
        return _Leaf(entry, scheme, package, problems[0].message if problems else "")

    def _fill(self, query: str) -> None:
        """The folders; or, while searching, the matches with their whole paths."""
        self._tree.clear()
        searching = bool(query.strip())
        found = self._context.registry.search(query, self._family)
        root = self._tree.invisibleRootItem()
        folders = {"": root if searching else QTreeWidgetItem(root, [self._family.prefix.rstrip(".")])}
        for path in sorted(
            (entry.path for entry in found or self._nearest(query)), key=lambda path: ("." in path, path.casefold())
        ):
            folder, _, name = ("", "", path) if searching else path.rpartition(".")
            item = self._add(_folder_item(folders, folder), name, self._leaves[path])
            is_current = self._current is not None and self._leaves[path].entry.full_name == self._current.full_name
            if (searching and not self._tree.currentItem()) or (is_current and not searching):
                self._tree.setCurrentItem(item)
        self._tree.expandAll()
        if (lacking := lacking_message(query, self._family)) or not found:
            likely = " The nearest is listed." if self._tree.currentItem() else ""
            self._description.setText(lacking or f"Pukeko has no {self._family.noun} by that name.{likely}")

    def _nearest(self, query: str) -> list[Entry]:
        """The scheme that stands in for one that is lacking, or the one that a slip is most likely meant for."""
        by_name = {path.rpartition(".")[2]: leaf.entry for path, leaf in self._leaves.items()}
        name = (nearest_name(query) or nearest(query.strip(), by_name) or "").rpartition(".")[2]
        return [by_name[name]] if name in by_name else []

    def _add(self, parent: QTreeWidgetItem, text: str, leaf: _Leaf) -> QTreeWidgetItem:
        colours = self._context.theme.colours
        item = QTreeWidgetItem(parent, [text, leaf.remark])
        item.setData(0, Qt.ItemDataRole.UserRole, leaf.entry.path)
        item.setForeground(0, QColor(colours.faint if leaf.unfit else colours.text))
        item.setForeground(1, QColor(colours.link if leaf.package else colours.muted))
        item.setToolTip(1, tooltip(leaf.unfit))
        return item

    def _leaf_of(self, item: QTreeWidgetItem | None) -> _Leaf | None:
        return self._leaves.get(item.data(0, Qt.ItemDataRole.UserRole)) if item else None

    def _describe(self, item: QTreeWidgetItem | None) -> None:
        leaf = self._leaf_of(item)
        self._description.setText(leaf.description if leaf else "")

    def _activate(self, item: QTreeWidgetItem) -> None:
        leaf = self._leaf_of(item)
        if leaf is None:
            item.setExpanded(True)  # handouts say to click the folder, so that must not close it
        elif leaf.scheme is not None:
            if leaf.package:
                self._context.set_installed(leaf.package, True)
            self.picked.emit(leaf.scheme)
            self.close()


def _folder_item(folders: dict[str, QTreeWidgetItem], path: str) -> QTreeWidgetItem:
    if path not in folders:
        parent, _, name = path.rpartition(".")
        folders[path] = QTreeWidgetItem(_folder_item(folders, parent), [name])
        font = folders[path].font(0)
        font.setBold(True)
        folders[path].setFont(0, font)
    return folders[path]
