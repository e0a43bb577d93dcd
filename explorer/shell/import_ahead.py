"""Importing the tabs, schemes and plots in the background, so that no click has to wait for them."""

import gc
import sys
import threading
from collections.abc import Iterator
from importlib import import_module

from PySide6 import QtCore, QtGui, QtWidgets
from PySide6.QtCore import QObject, QTimerEvent

from core.scheme.registry import built_in_entries

_SWITCH_INTERVAL = 0.0005  # seconds that the window waits for the thread, each time that Qt calls Python
_LONGEST_WAIT = 0.01  # seconds between looks at the mouse
_SOON_NEEDED = (
    "explorer.tabs.preprocess.attribute_halves",
    "explorer.tabs.classify.tab",
    "importlib.metadata",
    *(entry.module for entry in built_in_entries()),
    "explorer.tabs.visualize.matrix_page",
    "explorer.data_editor.window",
    "explorer.viewers.curve.window",
    "numpy.ma",
    "explorer.tabs.cluster.tab",
    "explorer.tabs.associate.tab",
    "explorer.tabs.select.tab",
    "core.storage.files",
)


class ImportAhead(QObject):
    """Each step waits until the window is idle."""

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self._steps = _steps()
        self._timer = self.startTimer(0)

    def timerEvent(self, event: QTimerEvent) -> None:
        if not next(self._steps, False):
            self.killTimer(self._timer)


def _steps() -> Iterator[bool]:
    # PySide makes each class at its first use, without a lock. So all are made here, before any other thread asks.
    for module in (QtCore, QtGui, QtWidgets):
        for name in dir(module):
            getattr(module, name)
            yield True
    sys.setswitchinterval(_SWITCH_INTERVAL)
    for name in _SOON_NEEDED:
        (thread := threading.Thread(target=import_module, args=(name,), daemon=True)).start()
        while thread.is_alive():
            thread.join(_LONGEST_WAIT)
            yield True
    gc.freeze()  # or each full collection would stop the window to look at all that was imported
