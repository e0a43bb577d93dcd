"""The tabs, the chooser and the plots take longer to import than a click should wait. So that is done beforehand."""

import sys
import threading
from importlib import import_module

from PySide6 import QtCore, QtGui, QtWidgets
from PySide6.QtCore import QObject, QTimerEvent

from core.catalogue import BUILT_IN

_LONGEST_TURN = 0.0005  # seconds that the window waits for the thread, each time that Qt calls Python
_SOON_NEEDED = (
    "explorer.tabs.attribute_halves",
    "explorer.tabs.classify",
    "importlib.metadata",
    *(entry.module for entry in BUILT_IN),
    "explorer.plots.matrix_page",
    "explorer.tabs.cluster",
    "explorer.tabs.associate",
    "explorer.tabs.select",
    "core.storage.files",
)


class ImportAhead(QObject):
    """PySide makes each class at its first use, without a lock. So all are made here, while idle, before the thread."""

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self._classes = [(module, name) for module in (QtCore, QtGui, QtWidgets) for name in dir(module)]
        self.startTimer(0)

    def timerEvent(self, event: QTimerEvent) -> None:
        if self._classes:
            getattr(*self._classes.pop())
            return
        self.killTimer(event.timerId())
        sys.setswitchinterval(_LONGEST_TURN)
        threading.Thread(target=lambda: list(map(import_module, _SOON_NEEDED)), daemon=True).start()
