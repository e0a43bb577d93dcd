"""Opening and saving tables in the window. All the data here is made up."""

import openpyxl
import pytest
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest

import core
from explorer.widgets.file_dialogs import ARFF_FILES, CSV_FILES, ask_to_save

PLOTS = "Spring trial\n<b>plot</b>;zone;yield;good\n1;7;2,5;1\n2;8;3,25;0\n3;7;4;1\n4;8;1;0\n"


@pytest.fixture
def opened(student, tmp_path):
    def open_text(text, name="plots.csv"):
        (tmp_path / name).write_text(text, encoding="utf-8")
        student.open_file(tmp_path / name)
        student.wait()
        return student

    return open_text


def kinds(student):
    return [each.kind.value for each in student.window.context.workspace.data.attributes]


def select(student, name, text):
    student.select(name, text)
    student.wait()


def test_a_table_opens_at_once_and_several_columns_can_be_retyped(opened):
    student = opened(PLOTS)
    assert student.front is student.window
    for news in ("4 numeric", "semicolons", "decimal marks in 'yield'", "Line 1 ('Spring trial') is left out"):
        assert news in student.notices()
    student.click("Import settings...")
    assert (student.find("Separator").currentText(), student.find("Header row").value()) == ("Semicolons", 2)
    assert student.rows("Rows as read")[1] == ["2", "8", "3.25", "0"]
    assert not student.find("Nominal").isEnabled()
    student.click_cell("Columns", 1, 0)
    columns = student.find("Columns")
    last = columns.visualRect(columns.model().index(3, 0)).center()
    QTest.mouseClick(columns.viewport(), Qt.MouseButton.LeftButton, Qt.KeyboardModifier.ControlModifier, last)
    student.click("Nominal")
    assert [kind for _, kind in student.rows("Columns")] == ["Numeric", "Nominal (chosen)"] * 2
    student.click("OK")
    assert kinds(student) == ["numeric", "nominal"] * 2
    source = student.window.context.workspace.source
    assert dict(source.settings.types) == {"zone": "nominal", "good": "nominal"}
    with pytest.warns(UserWarning, match="decimal marks"):
        assert core.load(source.path, source.settings).attributes == source.data.attributes

    student.apply("unsupervised.attribute.Normalize")
    student.menu("File", "Import settings...")
    assert "without your filters and edits" in student.read()
    student.click("Cancel")
    assert len(student.window.context.workspace.steps) == 1


def test_an_ambiguous_date_opens_the_dialog(opened):
    student = opened("sown,n\n01/02/2024,1\n03/04/2024,2\n")
    assert student.front.windowTitle() == "Import plots.csv"
    assert "'01/02/2024' on line 2 may have the day or the month first" in student.notices()
    select(student, "Order of dates", "Day first: 31/12")
    assert student.rows("Rows as read")[0] == ["2024-02-01", "1"]
    student.click("OK")
    assert (kinds(student), student.front) == (["date", "numeric"], student.window)


def test_a_refused_table_leaves_the_data_and_can_be_tried_with_other_settings(student, opened):
    student.open_sample("iris")
    opened("town, land\nx, y\nx, y, z\nx, z\ny, z\n")
    assert "plots.csv, line 3: This row has 3 cells" in student.notices()
    assert len(student.window.context.workspace.data) == 150
    student.click("Import settings...")
    assert not student.find("OK").isEnabled()
    select(student, "Separator", "Tabs")
    student.click("OK")
    assert len(student.window.context.workspace.data) == 4


def test_a_type_that_does_not_fit_is_explained_and_can_be_taken_back(opened):
    student = opened("a,b\nx,1\ny,2\n")
    student.click("Import settings...")
    student.click_cell("Columns", 0, 0)
    student.click("Numeric")
    assert "line 2: 'x' is not a number" in student.notices()
    assert not student.find("OK").isEnabled()
    assert student.rows("Rows in the file")[1] == ["2", "x", "1"]
    student.click("Automatic")
    student.find("Header row").setValue(0)
    student.wait()
    assert student.rows("Columns") == [["att1", "Nominal"], ["att2", "Nominal"]]


def test_another_sheet_can_be_chosen(student, tmp_path):
    book = openpyxl.Workbook()
    for sheet, names in ((book.active, ["a", "b"]), (book.create_sheet("R&D"), ["c", "d"])):
        sheet.append(names)
        sheet.append([1, "x"])
    book.save(tmp_path / "two.xlsx")
    student.open_file(tmp_path / "two.xlsx")
    student.click("Import settings...")
    select(student, "Sheet", "R&D")
    assert student.rows("Columns") == [["c", "Numeric"], ["d", "Nominal"]]
    student.click("OK")
    assert student.window.context.workspace.source.settings.sheet == "R&D"


def test_a_csv_test_set_fits_training_data_whose_numbers_were_made_labels(opened, tmp_path):
    student = opened(PLOTS)
    student.apply("unsupervised.attribute.NumericToNominal")
    (tmp_path / "new.csv").write_text("<b>plot</b>,zone,yield,good\n2,8,3.25,?\n1,7,4,1\n")
    student.supply_test_set(tmp_path / "new.csv")
    assert "does not fit" not in student.read()
    assert "Ignored Class Unknown Instances" in student.run("bayes.NaiveBayes")


def test_save_writes_csv_and_says_what_it_cannot_hold(opened, tmp_path):
    student = opened("a,b\n=1+1,1\nx,2\n")
    student.apply("unsupervised.attribute.NumericToNominal")
    with student.answering(tmp_path / "out.arff", CSV_FILES):
        student.click("Save...")
    assert (tmp_path / "out.csv").read_text("utf-8-sig").split() == ["a,b", '"\'=1+1",1', "x,2"]
    assert "CSV does not record the type of 'b'" in student.notices()


def test_a_typed_extension_is_never_doubled(student, tmp_path):
    pictures, data = ("PNG image (*.png)", "JPG image (*.jpg)"), (ARFF_FILES, CSV_FILES)
    for typed, offered, saved in [
        ("roc.jpg", pictures, "roc.jpg"),
        ("roc.JPEG", pictures, "roc.JPEG"),
        ("roc.gif", pictures, "roc.png"),
        ("weather.nominal", data, "weather.nominal.arff"),
        ("weather.csv", data, "weather.csv"),
    ]:
        with student.answering(tmp_path / typed, offered[0]):
            assert ask_to_save(student.window, student.window.context, "Save", "x", *offered).name == saved
