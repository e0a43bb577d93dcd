import pytest

from explorer.app import create_window
from tests.student import Student


@pytest.fixture
def student(qapp, qtbot):
    window = create_window(qapp)
    window.resize(1280, 700)
    window.show()
    student = Student(window)
    yield student
    window.close_without_asking()
    window.deleteLater()
    student.settle()
