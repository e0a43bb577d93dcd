import pytest
from PySide6.QtCore import QPoint, Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

import core
from core.formats.samples import SAMPLE_FOLDER


@pytest.fixture
def viewer(student):
    student.open_sample("weather.numeric")
    student.click("Edit...")
    return student


def column(student, number):
    return [row[number] for row in student.rows("Data")]


def type_cell(student, row, number, text, key=Qt.Key.Key_Return):
    student.click_cell("Data", row, number)
    QTest.keyClick(student.find("Data"), Qt.Key.Key_F2)
    student.type("Cell", text)
    QTest.keyClick(student.find("Cell"), key)
    student.settle()


def heading_menu(student, number, text):
    header = student.find("Data").horizontalHeader()
    student.right_click(header.viewport(), QPoint(header.sectionViewportPosition(number) + 10, 10))
    student.pick(text)


def cell_menu(student, text):
    student.pick(text, menu=student.find("Data"))


def headings(student):
    model = student.find("Data").model()
    return [model.headerData(number, Qt.Orientation.Horizontal) for number in range(model.columnCount())]


def test_an_edit_becomes_a_step_that_can_be_undone(viewer):
    assert headings(viewer)[0] == "1: outlook\nNominal"
    type_cell(viewer, 0, 1, "99.5")
    type_cell(viewer, 1, 0, "r")  # completes to the label
    assert viewer.rows("Data")[:2] == [["sunny", "99.5", "85", "FALSE", "no"], ["rainy", "80", "90", "TRUE", "no"]]
    viewer.click("Undo")
    assert column(viewer, 0)[1] == "sunny"
    viewer.click("OK")
    assert viewer.rows("Applied steps") == [["1. Edit"]]
    assert viewer.find("Last change").text() == "Edit: changed the values of 1 attribute (temperature)."
    viewer.click_cell("Attribute list", 1, 2)
    assert ["Maximum", "99.5"] in viewer.rows("Statistics")
    viewer.click("Undo Edit")
    assert ["Maximum", "85"] in viewer.rows("Statistics")


def test_an_invalid_value_is_marked_as_it_is_typed_and_not_taken(viewer):
    type_cell(viewer, 0, 1, "hot")
    assert viewer.find("Cell").property("role") == "error"
    assert "'hot' is not a number" in viewer.notices()
    QTest.keyClick(viewer.find("Cell"), Qt.Key.Key_Escape)
    viewer.settle()
    assert (column(viewer, 1)[0], viewer.notices()) == ("85", "")


def test_cancel_asks_before_edits_are_lost(viewer):
    viewer.click("Add instance")
    assert viewer.rows("Data")[-1] == ["?"] * 5
    viewer.click("Cancel")
    viewer.click("Discard them")
    assert (viewer.find("Instances").text(), viewer.context.workspace.steps) == ("14", [])


def test_the_heading_menu(viewer):
    heading_menu(viewer, 1, "Get mean...")
    assert "73.571429" in viewer.notices()
    heading_menu(viewer, 1, "Sort data (ascending)")
    assert column(viewer, 1)[:3] == ["64", "65", "68"]
    heading_menu(viewer, 0, "Replace values with...")
    viewer.fill_in(**{"Old value": "overcast", "New value": "foggy"})
    assert "not a declared value" in viewer.notices()
    viewer.fill_in(**{"New value": "?"})
    assert column(viewer, 0).count("?") == 4
    heading_menu(viewer, 0, "Set missing values to...")
    viewer.fill_in(Value="rainy")
    assert column(viewer, 0).count("rainy") == 9
    heading_menu(viewer, 2, "Set all values to...")
    viewer.fill_in(Value="1")
    assert set(column(viewer, 2)) == {"1"}
    heading_menu(viewer, 0, "Rename attribute...")
    viewer.fill_in(Name="play")
    assert "already an attribute 'play'" in viewer.notices()
    viewer.fill_in(Name="sky")
    heading_menu(viewer, 0, "Attribute as class")
    heading_menu(viewer, 0, "Delete attribute")
    heading_menu(viewer, 0, "Delete attributes...")
    viewer.fill_in(Attributes="1-2")
    heading_menu(viewer, 0, "Set attribute weight...")
    viewer.fill_in(Weight="0.5")
    assert headings(viewer) == ["1: play\nNominal · weight 0.5", "2: sky\nNominal · class"]
    viewer.click("OK")
    assert viewer.find("Class").currentText() == "Class: sky (Nom)"


def test_the_cell_menu(viewer):
    cell_menu(viewer, "Search...")
    viewer.fill_in(**{"Search for": "rain"})
    assert viewer.find("Data").currentIndex().row() == 3
    cell_menu(viewer, "Copy")
    assert QApplication.clipboard().text().strip() == "rainy"
    cell_menu(viewer, "Delete selected instance")
    cell_menu(viewer, "Insert new instance")
    assert column(viewer, 1)[2:5] == ["83", "?", "68"]
    cell_menu(viewer, "Set instance weight")
    viewer.fill_in(Weight="3")
    viewer.find("Data").selectRow(0)
    cell_menu(viewer, "Delete ALL selected instances")
    viewer.click("OK")
    assert (viewer.find("Instances").text(), viewer.find("Sum of weights").text()) == ("13", "15")


def test_pasting_from_a_spreadsheet_adds_rows_or_changes_nothing(viewer):
    viewer.click_cell("Data", 13, 0)
    QApplication.clipboard().setText("sunny\t1\r\nsnowy\t2\r\n")
    cell_menu(viewer, "Paste")
    assert "Nothing was pasted. Row 15: 'snowy'" in viewer.notices()
    assert len(viewer.rows("Data")) == 14
    QApplication.clipboard().setText("outlook\ttemperature\r\nsunny\t1\r\novercast\t\r\n")
    cell_menu(viewer, "Paste")
    assert viewer.rows("Data")[13:] == [["sunny", "1", "91", "TRUE", "no"], ["overcast", "?", "?", "?", "?"]]


def test_columns_fit_their_values(student):
    student.open_sample("ionosphere")
    student.click("Edit...")
    grid = student.find("Data")
    assert grid.columnWidth(3) > grid.fontMetrics().horizontalAdvance("-0.05889") + 8
    assert grid.columnWidth(3) < 2 * grid.fontMetrics().horizontalAdvance("-0.05889")


def test_text_and_word_vectors_can_be_edited_and_stay_sparse(student, tmp_path):
    student.open_file(SAMPLE_FOLDER / "reviews.arff")
    student.click("Edit...")
    type_cell(student, 0, 0, "zesty zucchini")
    student.click("OK")
    student.apply("unsupervised.attribute.StringToWordVector")
    student.type("Search attributes", "ZUC")
    assert [row[2] for row in student.rows("Attribute list")] == ["zucchini"]
    student.click("Edit...")
    type_cell(student, 0, 1, "7")
    student.click("Add instance")
    student.click("OK")
    with student.answering(tmp_path / "words.arff"):
        student.click("Save...")
    assert "\n{1 7," in (tmp_path / "words.arff").read_text()


def test_a_new_data_set_is_declared_typed_and_saved(student, tmp_path):
    student.click("New data set")
    student.type("Name 1", "hours")
    student.select("Type 1", "Numeric")
    student.type("Name 2", "result")
    student.click("Type the rows")
    assert "List the labels of 'result'" in student.notices()
    student.type("Labels 2", "pass, just about")
    student.click("Type the rows")
    assert len(student.rows("Data")) == 10
    type_cell(student, 0, 0, "3")
    type_cell(student, 0, 1, "just about")
    student.click_cell("Data", 1, 0)
    QApplication.clipboard().setText("8,pass\n9, pass")
    cell_menu(student, "Paste")
    student.click("OK")
    with student.answering(tmp_path / "mine.arff"):
        student.click("Save it...")
    saved = core.load(tmp_path / "mine.arff")
    assert (saved.column("hours").tolist(), saved.classes.tolist()) == ([3, 8, 9], [1, 0, 0])


def test_all_none_invert_pattern_and_search(student):
    def ticked():
        model = student.find("Attribute list").model()
        states = [model.index(row, 1).data(Qt.ItemDataRole.CheckStateRole) for row in range(model.rowCount())]
        return "".join("x" if state == Qt.CheckState.Checked else "." for state in states)

    student.open_sample("iris")
    student.click("All")
    assert (ticked(), student.find("Remove").isEnabled()) == ("xxxxx", False)
    student.click("None")
    student.click("Pattern")
    student.fill_in(Pattern="*width")
    assert "not a regular expression" in student.notices()
    student.fill_in(Pattern=".*width")
    assert ticked() == ".x.x."
    student.click("Invert")
    assert ticked() == "x.x.x"
    student.type("Search attributes", "petal")
    assert (ticked(), student.find("Name").text()) == ("x.", "petallength")
    student.click("Remove")
    student.type("Search attributes", "")
    assert [row[2] for row in student.rows("Attribute list")] == ["sepallength", "sepalwidth", "petalwidth", "class"]


def test_typing_past_the_last_cell_adds_a_row(viewer):
    type_cell(viewer, 13, 4, "yes", Qt.Key.Key_Tab)
    for text in ("sunny", "1", "2", "TRUE", "no"):
        QTest.keyClicks(QApplication.focusWidget() or viewer.find("Data"), text[0])
        viewer.settle()
        viewer.type("Cell", text)
        QTest.keyClick(viewer.find("Cell"), Qt.Key.Key_Tab)
        viewer.settle()
    rows = viewer.rows("Data")
    assert (rows[0][:2], rows[14]) == (["sunny", "85"], ["sunny", "1", "2", "TRUE", "no"])
    viewer.click("OK")
    assert len(viewer.window.context.workspace.data) == 15  # the row that the last Tab opened is dropped


def test_delete_empties_a_cell(viewer):
    viewer.click_cell("Data", 2, 1)
    cell_menu(viewer, "Empty the cells")
    viewer.click("OK")
    assert core.summarize(viewer.window.context.workspace.data, "temperature").missing == 1


def test_an_undeclared_label_can_be_added_and_labels_renamed_and_removed(viewer):
    type_cell(viewer, 0, 0, "foggy")
    viewer.click("Add the label 'foggy'")
    assert column(viewer, 0)[0] == "foggy"
    heading_menu(viewer, 0, "Edit labels...")
    assert viewer.rows("Labels") == [["sunny", "4"], ["overcast", "4"], ["rainy", "5"], ["foggy", "1"]]
    viewer.click("Rename...")
    viewer.fill_in(Label="foggy")
    viewer.click_cell("Labels", 1, 0)
    viewer.click("Remove")
    assert viewer.rows("Labels") == [["foggy", "5"], ["rainy", "5"]]
    assert "missing in 4 rows" in viewer.notices()


def test_a_column_can_be_added(viewer):
    viewer.click("Add attribute...")
    viewer.click("OK")
    assert "needs a name" in viewer.notices()
    viewer.fill_in(**{"Name 1": "mood", "Labels 1": "glad, sad"})
    type_cell(viewer, 0, 5, "sad")
    assert (headings(viewer)[-1], column(viewer, 5)[0]) == ("6: mood\nNominal", "sad")
