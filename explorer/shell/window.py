"""The main window: its tabs, menus and status line."""

from functools import partial
from pathlib import Path

from PySide6.QtCore import QSize
from PySide6.QtGui import QActionGroup, QCloseEvent, QDragEnterEvent, QDropEvent, QKeySequence
from PySide6.QtWidgets import QMainWindow, QMenu, QMessageBox, QWidget

import core
from explorer import experimenter, report, shell
from explorer.data_editor.import_dialog import IMPORT_SETTINGS
from explorer.help.menu import add_help_items
from explorer.shell.all_tabs import AllTabs
from explorer.shell.status_line import StatusLine
from explorer.shell.text_size_menu import TextSizeItems, remembered_scale
from explorer.shell.workspace_files import WorkspaceFiles
from explorer.state.context import Context
from explorer.state.theme import Appearance
from explorer.widgets.basics import fit_on_screen
from explorer.widgets.data_menus import recent_menu, samples_menu
from explorer.widgets.file_dialogs import ask_for_folder
from explorer.widgets.question import Question

_APPEARANCE = "appearance"
_ABOUT = (
    f"<h3>Pukeko {core.__version__}</h3>"
    "<p>A workbench for learning data mining. Follow a handout written for Weka, and get its numbers.</p>"
    "<p>Pukeko is independent of the University of Waikato, which makes Weka. It never uses the network.</p>"
)


class ExplorerWindow(QMainWindow):
    def __init__(self, context: Context) -> None:
        super().__init__()
        self.context = context
        self.files, self._may_close = WorkspaceFiles(self, context), False
        self._experimenter: experimenter.ExperimenterWindow | None = None
        self.files.setup_wanted.connect(self.show_experimenter)
        self.tabs = AllTabs(context, self.files)
        self.preprocess = self.tabs.preprocess
        self.setCentralWidget(self.tabs)
        self.setStatusBar(StatusLine(context))
        # Not before now, since widgets are built three times as quickly without a style sheet.
        appearance = Appearance.__members__.get(context.settings.text(_APPEARANCE), Appearance.SYSTEM)
        context.theme.use(appearance, remembered_scale(context))
        self._add_menus()
        self.setAcceptDrops(True)
        context.workspace.data_changed.connect(self._refresh)
        context.workspace.runs_changed.connect(self._refresh)
        context.workspace.cover_changed.connect(self._refresh)
        context.workspace.exercise_wanted.connect(lambda draft: report.ExerciseWindow(self, context, draft).show())
        self.files.renamed.connect(self._refresh)
        context.workspace.restoring.connect(self._close_side_windows)
        self._refresh()
        if damage := context.settings.damage:
            context.workspace.log(damage)
        fit_on_screen(self, QSize(1280, 800))

    def _ask_for_texts(self) -> None:
        if folder := ask_for_folder(self, self.context, "Open a folder that has a subfolder of texts for each class"):
            self.preprocess.open_file(folder)

    def _add_menus(self) -> None:
        file_menu = self.menuBar().addMenu("&File")
        file_menu.addAction("Open file...", QKeySequence.StandardKey.Open, self.preprocess.ask_for_file)
        file_menu.addAction("Open folder of texts...", self._ask_for_texts)
        file_menu.addMenu(samples_menu(file_menu, self.preprocess.open_file))
        file_menu.addMenu(recent_menu(file_menu, self.context, self.preprocess.open_file))
        self._import = file_menu.addAction(IMPORT_SETTINGS, self.preprocess.change_import_settings)
        self._save = file_menu.addAction("Save...", QKeySequence.StandardKey.Save, self.preprocess.save)
        file_menu.addSeparator()
        file_menu.addAction("Open workspace...", QKeySequence("Ctrl+Shift+O"), self.files.ask_for_workspace)
        self._workspace_items = [
            file_menu.addAction("Save workspace", QKeySequence("Ctrl+Shift+S"), lambda: self.files.save()),
            file_menu.addAction("Save workspace as...", lambda: self.files.save_as()),
        ]
        file_menu.addAction("Load model...", lambda: self.tabs.classify.models.ask_for_model())
        file_menu.addSeparator()
        file_menu.addAction(
            "Lab report...", QKeySequence("Ctrl+R"), lambda: report.show_report_window(self, self.context)
        )
        file_menu.addSeparator()
        file_menu.addAction("Quit", QKeySequence("Ctrl+Q"), self.close)
        view = self.menuBar().addMenu("&View")
        self._add_appearances(view)
        view.addSeparator()
        TextSizeItems(self, view, self.context)
        tools = self.menuBar().addMenu("&Tools")
        tools.addAction(
            "Package manager", QKeySequence("Ctrl+U"), lambda: shell.PackageManager(self, self.context).open()
        )
        tools.addAction("Compare schemes...", lambda: self.tabs.classify.comparing.ask_for_batch())
        tools.addAction("Experimenter", QKeySequence("Ctrl+E"), lambda: self.show_experimenter())
        self._data_items = [
            self._save,
            tools.addAction("Learning curve...", lambda: experimenter.LearningCurveWindow(self, self.context).show()),
            tools.addAction("Sweep an option...", lambda: experimenter.SweepWindow(self, self.context).show()),
        ]
        help_menu = self.menuBar().addMenu("&Help")
        add_help_items(help_menu, self.tabs, self.context)
        help_menu.addAction("About Pukeko", lambda: QMessageBox.about(self, "About Pukeko", _ABOUT))

    def show_experimenter(self, setup_file: Path | None = None) -> None:
        if self._experimenter is None:
            self._experimenter = experimenter.ExperimenterWindow(self, self.context, setup_file)
            self._experimenter.analyse_tab.explorer_wanted.connect(self._show_as_data)
        elif setup_file:
            self._experimenter.setup_tab.open(setup_file)
        self._experimenter.show()
        self._experimenter.raise_()
        self._experimenter.activateWindow()

    def _show_as_data(self, path: Path) -> None:
        self.raise_()
        self.activateWindow()
        self.preprocess.open_file(path)

    def _add_appearances(self, menu: QMenu) -> None:
        group = QActionGroup(menu)
        for appearance in Appearance:
            action = group.addAction(menu.addAction(appearance.value, partial(self._use_appearance, appearance)))
            action.setCheckable(True)
            action.setChecked(appearance is self.context.theme.appearance)

    def _use_appearance(self, appearance: Appearance) -> None:
        self.context.theme.use(appearance)
        self.context.remember(_APPEARANCE, appearance.name)

    def _refresh(self) -> None:
        path = self.context.workspace.path
        names = [each.name for each in (self.files.path, path) if each]
        self.setWindowTitle(" – ".join([*names, "Pukeko Explorer"]))
        self._import.setEnabled(self.context.workspace.import_settings is not None)
        for item in self._data_items:
            item.setEnabled(path is not None)
        for item in self._workspace_items:
            item.setEnabled(self.context.workspace.has_work)

    def dragEnterEvent(self, event: QDragEnterEvent) -> None:
        if any(url.isLocalFile() for url in event.mimeData().urls()):
            event.acceptProposedAction()

    def dropEvent(self, event: QDropEvent) -> None:
        self.preprocess.open_file(next(url.toLocalFile() for url in event.mimeData().urls() if url.isLocalFile()))
        event.acceptProposedAction()

    def _close_side_windows(self) -> None:
        for child in self.findChildren(QWidget):
            if child.isWindow() and not isinstance(child, Question):
                child.close()

    def close_without_asking(self) -> None:
        self._may_close = True
        self.close()

    def closeEvent(self, event: QCloseEvent) -> None:
        if not self._may_close and self.context.workspace.unsaved_work:
            event.ignore()
            self.files.before_closing(self.close_without_asking)
            return
        self.files.autosave.stop()
        self._close_side_windows()
        self.context.jobs.shut_down()
        super().closeEvent(event)
