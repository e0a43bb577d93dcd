import pytest
from PySide6.QtCore import QPoint, QRect, QSize, Qt
from PySide6.QtGui import QFontInfo, QScreen
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QScrollArea, QWidget

from core.documents.blocks import Table
from core.documents.illustrated import Illustrated
from explorer.shell.app import create_window
from explorer.viewers.document import DocumentWindow
from explorer.widgets.report_view import ReportView
from tests.explorer.test_every_screen import is_control
from tests.tour import screens

SCREEN = QSize(1366, 728)  # less a task bar
CTRL = Qt.KeyboardModifier.ControlModifier


@pytest.fixture(autouse=True)
def small_screen(student, monkeypatch):
    monkeypatch.setattr(QScreen, "availableSize", lambda _: SCREEN)
    monkeypatch.setattr(QScreen, "availableGeometry", lambda _: QRect(QPoint(), SCREEN))
    yield
    student.context.theme.use(student.context.theme.appearance, 1)


def enlarge_to_150(student):
    student.menu("View", "Larger text")
    student.menu("View", "Larger text")


def press(student, window, key, modifier=CTRL):
    window.activateWindow()
    assert QTest.qWaitForWindowActive(window)
    QTest.keyClick(window.focusWidget() or window, key, modifier)
    student.settle()


def size_of(widget):
    return widget.font().pointSizeF()


def is_within_reach(control):
    """Its middle is inside each widget around it, up to the window or to a page that scrolls."""
    around = control
    while not around.isWindow():
        around = around.parentWidget()
        if not around.rect().contains(control.mapTo(around, control.rect().center())):
            return False
        if around.parentWidget() and isinstance(area := around.parentWidget().parentWidget(), QScrollArea):
            return is_within_reach(area)
    return True


def faults(student, window, size):
    if window.size().boundedTo(SCREEN) != window.size():
        yield f"is {window.width()} by {window.height()}"
    for control in filter(is_control, student.visible(QWidget, window)):
        name = control.accessibleName() or getattr(control, "text", str)()
        if not is_within_reach(control):
            yield f"{name} is out of reach"
        if size_of(control) != pytest.approx(size):
            yield f"{name} has text of {size_of(control)} points"


def test_every_control_is_larger_and_within_reach_at_150_percent(student):
    size = 1.5 * size_of(student.window)
    enlarge_to_150(student)
    found = {name: list(faults(student, window, size)) for name, window in screens(student)}
    assert len(found) > 30
    assert not {name: each for name, each in found.items() if each}


def test_open_windows_follow_and_come_back_as_they_were(student):
    student.open_sample("weather.numeric")
    rows = student.find("Attribute list").verticalHeader()
    student.run("trees.J48")
    report = student.visible(ReportView, student.window)[0]
    size, row_height = size_of(report), rows.defaultSectionSize()
    enlarge_to_150(student)
    assert size_of(report) == pytest.approx(1.5 * size)
    assert QFontInfo(report.font()).fixedPitch()
    assert rows.defaultSectionSize() == round(1.5 * row_height)
    assert not list(faults(student, student.window, 1.5 * size))
    student.menu("View", "Smaller text")
    assert size_of(report) == pytest.approx(1.25 * size)
    student.menu("View", "Normal text size")
    assert (size_of(report), rows.defaultSectionSize()) == (size, row_height)


@pytest.mark.parametrize(("setting", "scale"), [(None, 1.5), ("enormous", 1)])
def test_the_size_is_remembered(student, setting, scale):
    size = size_of(student.window)
    enlarge_to_150(student)
    student.context.theme.use(student.context.theme.appearance, 1)
    if setting:
        student.context.remember("text_size", setting)
    again = create_window(QApplication.instance())
    again.show()
    student.settle()
    sizes = {size_of(each) for each in filter(is_control, student.visible(QWidget, again))}
    again.close_without_asking()
    again.deleteLater()
    assert sizes == {scale * size}


def test_the_keys_work_in_a_dialog(student):
    student.open_sample("weather.numeric")
    student.go_to("Classify")
    student.click("More options...")
    dialog = student.front
    size = size_of(dialog)
    for key, scale in ((Qt.Key.Key_Plus, 1.25), (Qt.Key.Key_Equal, 1.5), (Qt.Key.Key_Minus, 1.25), (Qt.Key.Key_0, 1)):
        press(student, dialog, key)
        assert size_of(dialog) == pytest.approx(scale * size)


def test_plus_zooms_a_tree_alone_and_with_ctrl_enlarges_everything(student):
    student.open_sample("weather.numeric")
    student.run("trees.J48")
    student.pick("Visualize tree", menu=student.result_menu())
    window = student.side_window()
    size, zoom = size_of(window), window.canvas.zoom
    press(student, window, Qt.Key.Key_Plus, Qt.KeyboardModifier.NoModifier)
    assert (size_of(window), window.canvas.zoom) == pytest.approx((size, 1.25 * zoom))
    press(student, window, Qt.Key.Key_Plus)
    assert (size_of(student.window), window.canvas.zoom) == pytest.approx((1.25 * size, 1.25**2 * zoom))


def test_a_wide_table_scrolls_and_keeps_its_numbers_whole(student):
    enlarge_to_150(student)
    window = DocumentWindow(student.window, student.context, "Working")
    view = window.content.view
    view.show_content(Illustrated([Table(["x"] * 30, [["-1234.5678"] * 30])], []))
    window.show()
    student.settle()
    block, lines = view.document().begin(), []
    while block.isValid():
        lines += [block.layout().lineCount()] * ("1234" in block.text())
        block = block.next()
    assert lines == [1] * 30
    assert view.horizontalScrollBar().maximum() > 0
