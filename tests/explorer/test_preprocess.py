import pytest
from PySide6.QtCore import QMimeData, QPoint, QPointF, Qt, QUrl
from PySide6.QtGui import QDragEnterEvent, QDropEvent
from PySide6.QtWidgets import QApplication

import core
from tests.explorer.test_steps_and_predictions import steps
from tests.support import HIKES


def names(student):
    return [row[2] for row in student.rows("Attribute list")]


def test_a_sample_is_one_click_away_and_classify_waits_for_data(student):
    assert not student.window.tabs.isTabEnabled(1)
    student.click_cell("Data sets", [row[0] for row in student.rows("Data sets")].index("iris"), 0)
    student.click_cell("Attribute list", 2, 2)
    assert student.rows("Statistics") == [["Minimum", "1"], ["Maximum", "6.9"], ["Mean", "3.759"], ["StdDev", "1.764"]]
    assert [student.find(name).text() for name in ("Missing", "Distinct", "Unique")] == ["0 (0%)", "43", "10 (7%)"]
    assert student.find("Histogram").accessibleDescription() == "50 3 34 47 16"
    assert "versicolor" in student.find("Legend").text()
    assert student.window.tabs.isTabEnabled(1)


def test_a_dropped_file_opens_and_is_listed_under_recent(student, tmp_path):
    (path := tmp_path / "R&D hikes.arff").write_text(HIKES)
    files = QMimeData()
    files.setUrls([QUrl.fromLocalFile(str(path))])
    how = Qt.DropAction.CopyAction, files, Qt.MouseButton.LeftButton, Qt.KeyboardModifier.NoModifier
    QApplication.sendEvent(student.window, QDragEnterEvent(QPoint(300, 300), *how))
    QApplication.sendEvent(student.window, QDropEvent(QPointF(300, 300), *how))
    student.wait()
    assert student.find("Relation").text() == "hikes"
    student.open_sample("iris")
    student.menu("File", "Recent", "RD hikes.arff")
    assert student.find("Relation").text() == "hikes"
    path.unlink()
    student.menu("File", "Recent", "RD hikes.arff")
    assert "There is no file" in student.notices()


def test_a_typo_is_explained_and_the_open_data_stays(student, tmp_path):
    (path := tmp_path / "hikes.arff").write_text(HIKES.replace("alpine,yes", "Alpin,yes"))
    student.open_sample("iris")
    student.open_file(path)
    for words in (
        "hikes.arff, line 14",
        "'track'",
        "coast, forest and alpine",
        "Did you mean 'alpine'",
        "Alpin,yes,summer",
    ):
        assert words in student.notices()
    assert student.find("Relation").text() == "iris"


def test_remove_apply_undo_and_save(student, tmp_path):
    student.open_sample("iris")
    assert not student.find("Remove").isEnabled()
    for row in (0, 1):
        student.click_cell("Attribute list", row, 1)
    student.click("Remove")
    assert names(student) == ["petallength", "petalwidth", "class"]
    assert student.find("Relation").text() == "iris-weka.filters.unsupervised.attribute.Remove-R1-2"
    student.click_cell("Attribute list", 1, 2)
    student.choose("supervised.attribute.Discretize")
    student.click("Apply")
    assert [row[1] for row in student.rows("Statistics")] == ["'(-inf-0.8]'", "'(0.8-1.75]'", "'(1.75-inf)'"]
    with student.answering(tmp_path / "small"):
        student.click("Save...")
    assert [attribute.is_nominal for attribute in core.load(tmp_path / "small.arff").attributes] == [True] * 3
    student.click("Undo")
    assert student.find("Type").text() == "Numeric"
    student.click("Undo")
    assert len(names(student)) == 5
    assert not student.find("Undo").isEnabled()


def test_a_save_that_fails_says_so(student, tmp_path):
    student.open_sample("iris")
    with student.answering(tmp_path / "no folder" / "iris.arff"):
        student.click("Save...")
    assert "Cannot save" in student.front.text()


def test_there_is_one_class_which_is_marked_and_followed_by_name(student):
    student.open_sample("weather.nominal")
    student.go_to("Classify")
    student.select("Class", "(Nom) windy")
    student.go_to("Preprocess")
    assert student.find("Class").currentText() == "Class: windy (Nom)"
    student.click_cell("Attribute list", 0, 1)
    student.click("Remove")
    assert [row[2] for row in student.rows("Attribute list") if "class" in row[3]] == ["windy"]
    student.click_cell("Attribute list", 2, 1)
    student.click("Remove")
    assert "'windy' is gone, so 'play' is the class" in student.notices()
    student.click("Undo")
    assert student.find("Class").currentText() == "Class: windy (Nom)"


def test_a_grey_apply_gives_its_reason_and_the_fix(student):
    student.open_sample("iris")
    student.select("Class", "No class")
    student.choose("supervised.attribute.Discretize")
    assert not student.find("Apply").isEnabled()
    assert "needs a class attribute" in student.notices()
    student.click("Use 'class' as the class")
    assert student.find("Apply").isEnabled()


@pytest.mark.parametrize(
    "rows", ["", "?,?,?,?,?\n", "7,'<b>x</b>',hi,2020-01-01,a\n", "Infinity,?,?,?,a,{0}\n1e308,?,?,?,a\n-1e308,?,?,?,a"]
)
def test_every_attribute_of_an_odd_file_can_be_shown(student, tmp_path, rows):
    declared = "n real", "'<i>label</i>' {'<b>x</b>'}", "s string", "d date yyyy-MM-dd", "y {a}"
    (path := tmp_path / "odd.arff").write_text(
        "@relation odd\n" + "".join(f"@attribute {each}\n" for each in declared) + "@data\n" + rows
    )
    student.open_file(path)
    for row, name in enumerate(("n", "<i>label</i>", "s", "d", "y")):
        student.click_cell("Attribute list", row, 2)
        assert not student.window.grab().isNull()
        assert student.find("Name").text() == name
        assert student.find("Name").textFormat() == Qt.TextFormat.PlainText


def test_an_attribute_is_explored(student):
    student.open_sample("weather.numeric")
    assert student.rows("Attribute list")[1][2:] == ["temperature", "Numeric", "0", "12"]
    student.click_cell("Attribute list", 1, 2)
    assert ["Median", "72"] in student.rows("Quartiles")
    student.select("Bins", "3 bins")
    assert student.find("Histogram").accessibleDescription().split() == ["6", "4", "4"]
    student.select("View", "Box plot")
    assert "no: 5 instances\nLower quartile: 71\nMedian: 72" in student.find("Box plot").accessibleDescription()
    student.click_cell("Attribute list", 0, 2)
    student.select("View", "Cross-table")
    student.find("Cross-table").horizontalHeader().setSortIndicator(1, Qt.SortOrder.AscendingOrder)
    assert [row[:4] for row in student.rows("Cross-table")][::2] == [
        ["overcast", "4", "0", "4"],
        ["sunny", "2", "3", "5"],
    ]


def test_many_labels_get_the_height_and_sort_by_count(student):
    student.open_sample("soybean")
    student.click_cell("Attribute list", 35, 2)
    table = student.find("Statistics")
    assert table.viewport().height() // table.rowHeight(0) >= 10
    table.horizontalHeader().setSortIndicator(2, Qt.SortOrder.AscendingOrder)
    assert student.rows("Statistics")[0][1:3] == ["brown-spot", "92"]


def test_an_attribute_is_renamed_from_its_menu_and_picked_by_name(student):
    student.open_sample("weather.numeric")
    student.pick("Rename...", menu=student.attribute_menu("humidity"))
    student.fill_in(Name="damp $1")
    student.wait()
    assert "renamed humidity to damp $1" in student.read()
    student.choose("unsupervised.attribute.Remove")
    student.click("Filter configuration")
    student.click("Pick attributeIndices")
    student.find("Attributes").item(2).setCheckState(Qt.CheckState.Checked)
    student.click("OK")
    assert "Listed: damp $1." in student.read()
    student.click("OK")
    student.click("Apply")
    assert steps(student)[-1] == "2. Remove -R damp $1"
