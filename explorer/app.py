"""Putting the application together."""

import signal
import sys

from PySide6.QtWidgets import QApplication

from core.catalogue import BUILT_IN
from core.scheme.registry import Registry
from core.settings import Settings
from explorer.context import Context
from explorer.faults import FaultReporter
from explorer.import_ahead import ImportAhead
from explorer.jobs import JobRunner
from explorer.qt_start import start_qt
from explorer.theme import Theme, application_icon
from explorer.widgets.basics import in_turns
from explorer.window import ExplorerWindow
from explorer.workspace import Workspace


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
    in_turns(window, window.context.jobs.warm_up, lambda: ImportAhead(window))  # neither may delay the first paint
    return application.exec()


def create_window(application: QApplication) -> ExplorerWindow:
    application.setApplicationName("Pukeko")
    application.setWindowIcon(application_icon())
    settings = Settings()
    return ExplorerWindow(Context(settings, Registry(BUILT_IN, settings), Workspace(), JobRunner(), Theme(application)))
