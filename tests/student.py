"""Drives the real window as a handout would: by the labels on screen, with the mouse and the keyboard."""

import time
from unittest import mock

from PySide6.QtCore import QEvent, QPoint, Qt
from PySide6.QtGui import QContextMenuEvent, QMouseEvent
from PySide6.QtTest import QTest
from PySide6.QtWidgets import (
    QAbstractButton,
    QApplication,
    QFileDialog,
    QFrame,
    QGroupBox,
    QLabel,
    QListView,
    QMenu,
    QTabBar,
    QTreeWidgetItemIterator,
    QWidget,
)

LEFT = Qt.MouseButton.LeftButton


def submenu(action):
    """`action.menu()` would do, but PySide 6.10.0 then deletes the menu."""
    return next(
        (each for each in QApplication.allWidgets() if isinstance(each, QMenu) and each.menuAction() is action), None
    )


class Student:
    def __init__(self, window, context=None):
        self.window = window
        self.context = context or window.context

    # Looking

    @property
    def front(self):
        """The menu, dialog or window that has the student's attention."""
        return QApplication.activePopupWidget() or QApplication.activeModalWidget() or self.window

    def visible(self, kind=QWidget, within=None):
        within = within or self.front
        return [each for each in within.findChildren(kind) if each.isVisible() and each.window() is within.window()]

    def find(self, name, within=None):
        """The one control with this text on it, or else with this accessible name."""
        buttons = [each for each in self.visible(QAbstractButton, within) if each.text() == name]
        found = [each for each in buttons if each.accessibleName() in ("", name)] or buttons
        found = found or [each for each in self.visible(QWidget, within) if each.accessibleName() == name]
        assert len(found) == 1, f"{len(found)} controls are called {name!r}"
        return found[0]

    def read(self, within=None):
        return "\n".join(label.text() for label in self.visible(QLabel, within))

    def panel_titles(self, within):
        return [panel.title() for panel in self.visible(QGroupBox, within)]

    def notices(self):
        return "\n".join(self.read(each) for each in self.visible(QFrame) if each.objectName() == "notice")

    def rows(self, name):
        view = self.find(name)
        model = view.model()
        width = 1 if isinstance(view, QListView) else model.columnCount()
        return [[model.index(r, c).data() for c in range(width)] for r in range(model.rowCount())]

    @property
    def output(self):
        return self.find("Classifier output", self.window).toPlainText()

    def side_window(self):
        """The window that was opened last."""
        self.settle()
        return [each for each in self.window.findChildren(QWidget) if each.isWindow() and each.isVisible()][-1]

    # Waiting

    def settle(self):
        for _ in range(3):
            QApplication.processEvents()
            QApplication.sendPostedEvents(None, QEvent.Type.DeferredDelete)

    def wait_until(self, condition):
        deadline = time.monotonic() + 120
        while not condition():
            assert time.monotonic() < deadline, "gave up waiting"
            QApplication.processEvents()
            time.sleep(0.002)
        self.settle()

    def wait(self):
        self.wait_until(lambda: not self.context.jobs.running)

    # Acting

    def click(self, name, within=None, wait=True):
        control = self.find(name, within)
        assert control.isEnabled(), f"{name!r} is grey"
        QTest.mouseClick(control, LEFT, pos=QPoint(8, control.height() // 2))
        self.wait() if wait else self.settle()

    def type(self, name, text):
        field = self.find(name)
        field.selectAll()
        QTest.keyClick(field, Qt.Key.Key_Backspace)
        QTest.keyClicks(field, text)
        self.settle()

    def select(self, name, text, within=None):
        box = self.find(name, within)
        assert box.findText(text) >= 0, f"{text!r} is not in the list"
        box.setCurrentText(text)
        self.settle()

    def click_cell(self, name, row, column):
        view = self.find(name)
        view.scrollTo(index := view.model().index(row, column))
        cell = view.visualRect(index)
        QTest.mouseClick(view.viewport(), LEFT, pos=QPoint(cell.left() + 12, cell.center().y()))
        self.wait()

    def go_to(self, tab):
        (bar,) = [bar for bar in self.visible(QTabBar, self.window) if tab in map(bar.tabText, range(bar.count()))]
        index = [bar.tabText(each) for each in range(bar.count())].index(tab)
        QTest.mouseClick(bar, LEFT, pos=bar.tabRect(index).center())
        self.settle()

    def right_click(self, widget, position=None):
        position = position or widget.rect().center()
        event = QContextMenuEvent(QContextMenuEvent.Reason.Mouse, position, widget.mapToGlobal(position))
        QApplication.sendEvent(widget, event)
        self.settle()

    def hover(self, widget, position):
        none = Qt.MouseButton.NoButton
        places = position.toPointF(), widget.mapToGlobal(position).toPointF()
        QTest.qWait(30)  # pyqtgraph drops a move that comes hard on the last
        QApplication.sendEvent(
            widget, QMouseEvent(QEvent.Type.MouseMove, *places, none, none, Qt.KeyboardModifier.NoModifier)
        )

    def pick(self, *texts, menu=None):
        """Follow a path through the open menu, or through `menu`."""
        menu = menu or self.front
        for text in texts:
            if isinstance(menu, QMenu):
                menu.aboutToShow.emit()
            action = {each.text().replace("&", ""): each for each in menu.actions()}[text]
            assert action.isEnabled(), f"{text!r} is grey"
            menu = submenu(action)
        if popup := QApplication.activePopupWidget():
            popup.close()
        action.trigger()
        self.wait()

    def menu(self, *texts):
        self.pick(*texts, menu=self.window.menuBar())

    def answering(self, path, kind=""):
        """While this holds, the system's file dialog, which no test can reach, gives this answer."""
        answer = mock.Mock(return_value=(str(path), kind))
        return mock.patch.multiple(
            QFileDialog,
            getOpenFileName=answer,
            getSaveFileName=answer,
            getOpenFileNames=mock.Mock(return_value=([str(path)], kind)),
            getExistingDirectory=mock.Mock(return_value=str(path)),
        )

    # The steps of a handout

    def open_tool(self, name):
        """A student who works in the window that this item of Tools opens."""
        self.menu("Tools", name)
        return Student(self.side_window(), self.context)

    def in_panel(self, title):
        return next(each for each in self.visible(QGroupBox) if each.title() == title)

    def set_up_experiment(self, samples, schemes):
        self.go_to("Setup")
        self.click("New")
        for name in samples:
            self.pick(name, menu=self.find("Samples").menu())
        for path in schemes:
            self.click("Add new...", self.in_panel("Algorithms"))
            self.choose(path)
            self.click("OK")

    def open_file(self, path):
        self.go_to("Preprocess")
        with self.answering(path):
            self.click("Open file...")
        self.decline_to_save()

    def open_sample(self, name):
        self.menu("File", "Samples", name)
        self.decline_to_save()

    def decline_to_save(self):
        if "Save your work before" in self.read():
            self.click("Don't save")

    def schemes(self):
        """The open chooser's items, by path."""
        found, iterator = {}, QTreeWidgetItemIterator(self.find("Schemes"))
        while item := iterator.value():
            names, each = [], item
            while each.parent():
                names.insert(0, each.text(0))
                each = each.parent()
            found[".".join(names) or item.text(0)] = item
            iterator += 1
        return found

    def choose(self, path, within=None):
        self.click("Choose", within)
        tree, item = self.find("Schemes"), self.schemes()[path]
        tree.scrollToItem(item)
        QTest.mouseClick(tree.viewport(), LEFT, pos=tree.visualItemRect(item).center())
        self.settle()

    def set_options(self, line="Classifier configuration", ticks=(), **typed):
        self.click(line)
        self.fill_in(ticks, **typed)

    def fill_in(self, ticks=(), **typed):
        for name, text in typed.items():
            self.type(name, text)
        for name in ticks:
            self.click(name)
        self.click("OK")

    def apply(self, path, ticks=(), **typed):
        self.go_to("Preprocess")
        self.choose(path)
        if ticks or typed:
            self.set_options("Filter configuration", ticks, **typed)
        self.click("Apply")

    def supply_test_set(self, path):
        self.go_to("Classify")
        self.click("Supplied test set")
        self.click("Set...")
        with self.answering(path):
            self.click("Open file...")
        self.click("Close")

    def run(self, path=None):
        self.go_to("Classify")
        if path:
            self.choose(path)
        self.click("Start")
        return self.output

    def attribute_menu(self, name):
        self.go_to("Preprocess")
        table = self.find("Attribute list")
        table.scrollTo(index := table.model().index([row[2] for row in self.rows("Attribute list")].index(name), 2))
        self.right_click(table.viewport(), table.visualRect(index).center())
        return self.front

    def result_menu(self, row=-1):
        results = self.find("Result list", self.window)
        self.right_click(results.viewport(), results.visualItemRect(results.item(row % results.count())).center())
        return self.front

    def visualize(self, *texts):
        self.pick(*texts, menu=self.result_menu())
        return self.side_window()
