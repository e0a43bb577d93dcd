import pytest
from PySide6.QtCore import QPoint, Qt
from PySide6.QtGui import QGuiApplication
from PySide6.QtTest import QTest

import core
from core.documents.text import document_text
from core.results.lab_report import lab_report
from core.results.saved import Cover
from tests.explorer.test_copy_as import outputs  # noqa: F401
from tests.student import LEFT
from tests.support import squeezed


def associate(student, sample=None, path=None):
    if sample:
        student.open_sample(sample)
    student.go_to("Associate")
    if path:
        student.choose(path)
    student.click("Start")
    return student.find("Associator output").toPlainText()


def click_heading(student, section):
    header = student.find("Rules").horizontalHeader()
    QTest.mouseClick(header.viewport(), LEFT, pos=QPoint(header.sectionViewportPosition(section) + 15, 8))
    student.settle()


def test_the_text_is_wekas(student):
    text = associate(student, "weather.nominal")
    assert "Scheme:       weka.associations.Apriori -N 10 -T 0 -C 0.9 -D 0.05 -U 1.0 -M 0.1 -S -1.0 -c -1\n" in text
    assert "              play\n=== Associator model (full training set) ===\n\n\nApriori\n" in text
    assert " 1. outlook=overcast 4 ==> play=yes 4    <conf:(1)> lift:(1.56) lev:(0.1) [1] conv:(1.43)\n" in text
    assert not student.notices()


def test_rules_are_sorted_searched_explained_and_exported(student, tmp_path):
    associate(student, "weather.nominal")
    student.go_to("Rules")
    assert student.rows("Rules")[0][:6] == ["1", "outlook=overcast", "play=yes", "0.286", "1.000", "1.556"]
    click_heading(student, 5)
    assert [row[5] for row in student.rows("Rules")][:3] == ["2.800", "2.800", "2.000"]
    click_heading(student, 5)
    assert student.rows("Rules")[0][5] == "1.556"
    student.type("Find an item", "RAINY")
    assert [row[0] for row in student.rows("Rules")] == ["7", "6"]
    student.click("Copy table")
    assert QGuiApplication.clipboard().text().splitlines()[1].startswith("7\t")
    with student.answering(tmp_path / "rules.csv"):
        student.click("Export...")
    assert core.load(tmp_path / "rules.csv").column("Rows with both").tolist() == [3, 3]
    student.click("Show working")
    assert "IF outlook=rainy, windy=FALSE THEN play=yes" in student.find("Working", student.side_window()).text


def test_long_rules_leave_their_figures_in_view(student, tmp_path):
    (file := tmp_path / "long.csv").write_text(",".join(letter * 70 for letter in "abc") + "\n" + "y,y,y\nn,n,n\n" * 3)
    student.open_file(file)
    student.window.resize(1366, 700)
    associate(student)
    student.go_to("Rules")
    rules = student.find("Rules")
    assert rules.horizontalScrollBar().maximum() == 0
    assert "aaaa" in "".join(rules.model().index(0, side).data(Qt.ItemDataRole.ToolTipRole) for side in (1, 2))


def test_the_working_of_any_cycle(student):
    associate(student, "weather.nominal")
    student.go_to("Working")
    student.wait()
    assert "47 large" in student.find("Working").text
    student.select("Item sets of cycle", "10: support 0.5, 7 rows")
    student.wait()
    assert "12 items, 4 large" in student.find("Working").text


@pytest.mark.parametrize(
    ("sample", "path", "remedy"),
    [
        ("iris", "Apriori", "Discretize"),
        ("cpu", "FPGrowth", "Discretize"),
        ("contact-lenses", "FPGrowth", "NominalToBinary"),
    ],
)
def test_unfit_data_is_mended_with_one_click(student, sample, path, remedy):
    student.open_sample(sample)
    student.go_to("Associate")
    student.choose(path)
    assert not student.find("Start").isEnabled()
    student.click(f"Apply {remedy}")
    assert "=== Associator model" in associate(student)


def test_baskets_of_zeros_and_ones_get_labels_not_ranges(student, tmp_path):
    (file := tmp_path / "shop.csv").write_text("tea,milk\n1,1\n0,1\n1,1\n0,0\n")
    student.open_file(file)
    student.go_to("Associate")
    student.click("Apply NumericToNominal")
    assert "[tea=1]: 2 ==> [milk=1]: 2" in associate(student, path="FPGrowth")


def test_a_metric_brings_its_minimum_and_no_rules_bring_advice(student):
    associate(student, "baskets")
    student.click("Associator configuration")
    student.select("metricType", "Lift")
    assert student.find("minMetric").text() == "1.1"
    student.fill_in(minMetric="50")
    associate(student)
    assert "No rule has a lift of at least 50" in student.notices()
    student.pick("Re-apply this model's configuration", menu=student.result_menu(0))
    assert "<confidence>: 0.9" in associate(student)


def test_a_result_is_copied_saved_and_reported(student, outputs, tmp_path):  # noqa: F811
    student.open_sample("iris")
    student.go_to("Associate")
    student.click("Apply Discretize")
    text = associate(student)
    script, command = outputs(student.result_menu)
    assert script.strip() == text.strip()
    assert text[text.index("Apriori\n===") :].strip() in command
    with student.answering(tmp_path / "lab.pukeko"):
        student.menu("File", "Save workspace")
        student.menu("File", "Open workspace...")
    student.go_to("Associate")
    student.go_to("Rules")
    assert len(student.rows("Rules")) == 10
    report = squeezed(document_text(lab_report(student.window.context.workspace.runs, Cover(has_working=True))))
    assert "No. Premise Consequence Support Confidence Lift" in report
    assert "Item sets, level by level" in report


def test_the_fp_tree_is_drawn_in_the_working_and_in_a_key(student, tmp_path):
    (file := tmp_path / "shop.arff").write_text(
        "@relation shop\n@attribute jam {t}\n@attribute tea {t}\n@data\nt,t\nt,t\n?,t\n"
    )
    student.open_file(file)
    associate(student, path="FPGrowth")
    student.go_to("Working")
    student.wait()
    working = student.find("Working")
    assert "null\n|   tea: 3\n|   |   jam: 2\n" in working.text
    assert "The header table and the FP-tree" in working.toPlainText()
    student.click("Exercise sheet...")
    with student.answering(tmp_path / "sheet.html"):
        student.click("Save as HTML...", student.side_window())
    key = (tmp_path / "sheet-key.html").read_text(encoding="utf-8")
    assert key.count("<img") == 2
    assert "{tea, jam: 2}" in key
