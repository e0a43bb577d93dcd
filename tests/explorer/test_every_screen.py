from PySide6.QtCore import QSize, Qt
from PySide6.QtGui import QAccessible
from PySide6.QtWidgets import (
    QAbstractButton,
    QAbstractScrollArea,
    QAbstractSlider,
    QAbstractSpinBox,
    QComboBox,
    QHeaderView,
    QLineEdit,
    QScrollArea,
    QScrollBar,
    QTabBar,
    QWidget,
)

from tests.tour import screens

CONTROLS = (QAbstractButton, QAbstractScrollArea, QAbstractSlider, QAbstractSpinBox, QComboBox, QLineEdit)
ROOM = QSize(1366, 690)  # of a 1366x768 screen, less a title bar and a task bar


def is_control(widget):
    """Not a part of another, nor one that only shows something."""
    is_part = isinstance(widget, QHeaderView | QScrollBar | QScrollArea) or isinstance(
        widget.parent(), QAbstractSpinBox | QComboBox | QTabBar | QLineEdit | QAbstractScrollArea
    )
    is_inert = widget.testAttribute(Qt.WidgetAttribute.WA_TransparentForMouseEvents) or not widget.isEnabled()
    return isinstance(widget, CONTROLS) and not is_part and not is_inert


def faults(student, window):
    if window.minimumSizeHint().expandedTo(window.minimumSize()).expandedTo(ROOM) != ROOM:
        yield "does not fit the screen"
    for control in filter(is_control, student.visible(QWidget, window)):
        name = control.accessibleName() or QAccessible.queryAccessibleInterface(control).text(QAccessible.Text.Name)
        is_in_group = isinstance(control, QAbstractButton) and control.autoExclusive()  # the arrow keys reach it
        if not name:
            yield f"a {type(control).__name__} has no name"
        if not (control.focusPolicy() & Qt.FocusPolicy.TabFocus or is_in_group):
            yield f"Tab does not reach {name}"
        has_way_out = any(action.shortcut().toString() == "F6" for action in control.actions())
        if (getattr(control, "tabKeyNavigation", bool)() and not has_way_out) or not (
            getattr(control, "isReadOnly", lambda: True)() or getattr(control, "tabChangesFocus", lambda: True)()
        ):
            yield f"Tab does not leave {name}"


def test_every_screen_fits_and_every_control_has_a_name_and_a_place_in_the_tab_order(student):
    found = {name: list(faults(student, window)) for name, window in screens(student)}
    assert len(found) > 30
    assert not {name: each for name, each in found.items() if each}
