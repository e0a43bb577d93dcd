"""Take the pictures of the README and the manual. It needs no display: python -m scripts.screenshots"""

import os
import tempfile
from pathlib import Path

from PySide6.QtCore import QPoint
from PySide6.QtGui import QColor, QPainter
from PySide6.QtWidgets import QApplication, QWidget

from explorer.shell.app import create_window
from tests.student import Student

IMAGES = Path(__file__).resolve().parents[1] / "docs" / "images"


def save(name: str, window: QWidget, inset: QWidget | None = None) -> None:
    picture = window.grab()
    if inset:
        corner = QPoint(window.width() - inset.width() - 22, 204)
        with QPainter(picture) as painter:
            painter.fillRect(inset.rect().translated(corner).adjusted(-2, -2, 2, 2), QColor("#949aab"))
            painter.drawPixmap(corner, inset.grab())
    picture.save(str(IMAGES / f"{name}.png"))


def take_all(student: Student) -> None:
    student.open_sample("weather.nominal")
    student.run("trees.J48")
    tree = student.visualize("Visualize tree")
    tree.resize(690, 470)
    tree.canvas.setFixedSize(400, 270)
    student.settle()
    student.click("Fit to Screen", tree)
    save("explorer", student.window, tree.canvas)
    tree.close()
    tree = student.visualize("Visualize tree")
    tree.resize(1240, 680)
    student.click("Show working", tree)
    save("working", tree)
    curve = student.visualize("Visualize threshold curve", "yes")
    curve.resize(1000, 620)
    student.settle()
    save("threshold-curve", curve)

    student.open_sample("ionosphere")
    student.apply("unsupervised.attribute.Discretize", bins="5")
    student.click_cell("Attribute list", 4, 2)
    save("preprocess", student.window)


def main() -> None:
    IMAGES.mkdir(exist_ok=True)
    with tempfile.TemporaryDirectory() as home:
        os.environ.update(PUKEKO_HOME=home, QT_QPA_PLATFORM="offscreen")
        application = QApplication([])
        application.setStyle("Fusion")
        window = create_window(application)
        window.resize(1280, 720)
        window.show()
        take_all(Student(window))
        window.close_without_asking()


if __name__ == "__main__":
    main()
