"""What Preprocess shows before any data is open."""

from PySide6.QtCore import Qt
from PySide6.QtGui import QKeySequence, QShortcut
from PySide6.QtWidgets import QHeaderView, QLabel, QTreeWidget, QTreeWidgetItem, QWidget

from core.formats.samples import samples
from explorer.state.context import Context
from explorer.state.theme import application_icon
from explorer.widgets.basics import column, label, named, panel, row, tooltip
from explorer.widgets.data_menus import Opener, recent_files

_MOST_RECENT = 4


class Welcome(QWidget):
    def __init__(self, context: Context, open_file: Opener) -> None:
        super().__init__()
        bird = QLabel()
        bird.setPixmap(application_icon().pixmap(52, 52))
        advice = "Use Open file..., drop an ARFF, CSV or Excel file on this window, or click a data set below."
        heading = column(None, label("Open some data to begin", "title"), label(advice, "muted"), None)
        heading.setSpacing(2)

        files = named("Data sets", QTreeWidget(columnCount=2))
        files.setHeaderHidden(True)
        files.setRootIsDecorated(False)
        files.header().setSectionResizeMode(0, QHeaderView.ResizeMode.ResizeToContents)
        files.viewport().setCursor(Qt.CursorShape.PointingHandCursor)
        entries = [(path.name, f"Opened recently, from {path.parent}", "", path) for path in recent_files(context)]
        entries[_MOST_RECENT:] = [(sample.name, sample.about, sample.credit, sample.path) for sample in samples()]
        bold = files.font()
        bold.setBold(True)
        for name, about, credit, _ in entries:
            item = QTreeWidgetItem(files, [name, about])
            item.setFont(0, bold)
            item.setToolTip(1, tooltip(credit))
        files.clicked.connect(lambda index: open_file(entries[index.row()][-1]))
        enter = QShortcut(QKeySequence("Return"), files, context=Qt.ShortcutContext.WidgetShortcut)
        enter.activated.connect(lambda: open_file(entries[files.currentIndex().row()][-1]))
        data_sets = panel("Data sets", column(files))
        self.setLayout(column(row(bird, heading, None, margin=4), data_sets, grow=data_sets))
