"""The Experimenter's window."""

from pathlib import Path

from PySide6.QtCore import QSize, Qt
from PySide6.QtGui import QCloseEvent
from PySide6.QtWidgets import QTabWidget, QWidget

from core.storage.experiment_folder import ExperimentFolder
from explorer.experimenter.analyse.tab import AnalyseTab
from explorer.experimenter.run_tab import RunTab
from explorer.experimenter.setup.tab import SetupTab
from explorer.state.context import Context
from explorer.widgets.basics import SideWindow, column


class ExperimenterWindow(SideWindow):
    """Closing it stops the runs, and keeps all that it shows for when it is opened again."""

    def __init__(self, parent: QWidget, context: Context, setup_file: Path | None = None) -> None:
        super().__init__(parent, "Pukeko Experimenter", QSize(1180, 720))
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose, on=False)
        folder = ExperimentFolder.within(context.settings.path.parent)
        self.setup_tab, self.analyse_tab = SetupTab(context, folder), AnalyseTab(context)
        self._run = RunTab(context, folder, self.setup_tab.setup)
        self.setup_tab.checked.connect(self._run.show_readiness)
        self._run.ended.connect(self.setup_tab.check)
        self._run.got_results.connect(self.analyse_tab.show_experiment)
        tabs = QTabWidget()
        for tab, title in ((self.setup_tab, "Setup"), (self._run, "Run"), (self.analyse_tab, "Analyse")):
            tabs.addTab(tab, title)
        self.setLayout(column(tabs))
        if setup_file or folder.setup_file.exists():
            self.setup_tab.open(setup_file or folder.setup_file)
        else:
            self.setup_tab.check()

    def closeEvent(self, event: QCloseEvent) -> None:
        self._run.stop()
        super().closeEvent(event)
