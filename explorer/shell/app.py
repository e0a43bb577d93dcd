"""Putting the application together."""

import signal
import sys
from pathlib import Path

from PySide6.QtWidgets import QApplication

from core.scheme.registry import Registry
from core.support.settings import Settings
from explorer.jobs.queue import JobQueue
from explorer.shell.faults import FaultReporter
from explorer.shell.import_ahead import ImportAhead
from explorer.shell.qt_start import start_qt
from explorer.shell.window import ExplorerWindow
from explorer.state.context import Context
from explorer.state.theme import Theme, application_icon
from explorer.state.workspace import Workspace
from explorer.widgets.basics import run_deferred


def run_explorer(file_name: str | None, with_experimenter: bool = False) -> int:
    application = start_qt()
    application.setStyle("Fusion")  # the one style that takes our colours on every system
    window = create_window(application)
    sys.excepthook = FaultReporter(window, window.context)
    signal.signal(signal.SIGINT, signal.SIG_DFL)  # Qt's loop would otherwise ignore Ctrl+C in the terminal
    window.show()
    if with_experimenter:
        window.show_experimenter(Path(file_name) if file_name else None)
    elif file_name:
        window.preprocess.open_file(file_name)
    window.files.offer_recovery()
    run_deferred(window, window.context.jobs.warm_up, lambda: ImportAhead(window))  # neither may delay the first paint
    return application.exec()


def create_window(application: QApplication) -> ExplorerWindow:
    application.setApplicationName("Pukeko")
    application.setWindowIcon(application_icon())
    settings = Settings()
    return ExplorerWindow(Context(settings, Registry(settings), Workspace(), JobQueue(), Theme(application)))
