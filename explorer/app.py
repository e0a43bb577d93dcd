"""Putting the application together."""

import signal
import sys
import threading
from importlib import import_module

from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QApplication

from core.catalogue import BUILT_IN
from core.scheme.registry import Registry
from core.settings import Settings
from explorer.context import Context
from explorer.faults import FaultReporter
from explorer.jobs import JobRunner
from explorer.qt_start import start_qt
from explorer.theme import Theme, application_icon
from explorer.window import ExplorerWindow
from explorer.workspace import Workspace

_QUIET_MOMENT = 1500  # milliseconds after the start


def run_explorer(file_name: str | None) -> int:
    application = start_qt()
    application.setStyle("Fusion")  # the one style that takes our colours on every system
    window = create_window(application)
    sys.excepthook = FaultReporter(window, window.context)
    signal.signal(signal.SIGINT, signal.SIG_DFL)  # Qt's loop would otherwise ignore Ctrl+C in the terminal
    window.show()
    if file_name:
        window.preprocess.open_file(file_name)
    window.keeper.offer_recovery()
    QTimer.singleShot(_QUIET_MOMENT, threading.Thread(target=_import_ahead, daemon=True).start)
    return application.exec()


def _import_ahead() -> None:
    """What the chooser and the plots need takes longer than a click should wait. A thread gives way to the window."""
    for entry in BUILT_IN:
        entry.load()
    import_module("pyqtgraph")


def create_window(application: QApplication) -> ExplorerWindow:
    jobs = JobRunner()
    jobs.warm_up()  # first, so that the worker starts while the window is built
    application.setApplicationName("Pukeko")
    application.setWindowIcon(application_icon())
    settings = Settings()
    return ExplorerWindow(Context(settings, Registry(BUILT_IN, settings), Workspace(), jobs, Theme(application)))
