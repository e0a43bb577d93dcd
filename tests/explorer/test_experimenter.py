"""The Experimenter, as a handout leads through it."""

import shutil

import pytest
from PySide6.QtGui import QGuiApplication
from PySide6.QtTest import QTest

import core
from core.experiments.results_file import read_results
from core.formats.files import locate
from explorer.shell.app import create_window
from scripts.record_experiments import FOLDER
from tests.student import LEFT, Student
from tests.support import squeezed

WEKAS_TABLE = """\
Dataset                   (1) rules.Ze | (2) rules (3) trees
------------------------------------------------------------
iris                     (100)   33.33 |   92.53 v   94.73 v
Glass                    (100)   35.51 |   57.40 v   67.58 v
breast-cancer            (100)   70.30 |   66.91     74.28
------------------------------------------------------------
                               (v/ /*) |   (2/1/0)   (2/1/0)"""


@pytest.fixture
def lab(student):
    return student.open_tool("Experimenter")


@pytest.fixture
def analyst(lab):
    """With results that Weka wrote."""
    lab.go_to("Analyse")
    with lab.answering(FOLDER / "folds.arff.gz"):
        lab.click("File...")
    return lab


def text(lab, name="Test output"):
    return "\n".join(line.rstrip() for line in lab.find(name).toPlainText().splitlines())


def names(lab, name):
    return [row[0] for row in lab.rows(name)]


def select_item(lab, control, line):
    lab.click(control)
    lab.click_cell("Items", line, 0)
    lab.click("Select")


def start(lab):
    lab.go_to("Run")
    lab.click("Start")
    return text(lab, "Log")


def test_the_classic_handout_gives_wekas_table_and_a_mark_gives_its_working(lab):
    lab.set_up_experiment(["iris", "glass", "breast-cancer"], ["rules.ZeroR", "rules.OneR", "trees.J48"])
    assert names(lab, "Algorithms") == ["ZeroR", "OneR -B 6", "J48 -C 0.25 -M 2"]
    assert [line[10:] for line in start(lab).splitlines()] == ["Started", "Finished", "There were 0 errors"]
    lab.go_to("Analyse")
    lab.click("Experiment")
    lab.click("Perform test")
    assert "Got 900 results" in lab.read()
    assert WEKAS_TABLE in text(lab)
    assert [each[11:] for each in names(lab, "Result list")] == ["Available resultsets", "Percent_correct - ZeroR"]

    view = lab.find("Test output")
    cursor = view.document().find("67.58 v")
    cursor.setPosition(cursor.selectionEnd() - 1)
    QTest.mouseClick(view.viewport(), LEFT, pos=view.cursorRect(cursor).center())
    lab.wait()
    working = lab.find("Working").text
    assert "J48 against ZeroR on Glass" in working
    assert "100 − 1 = 99" in working
    assert "J48 is significantly higher than ZeroR, which here is better" in squeezed(working)


def test_the_test_follows_its_settings(analyst):
    def expected(**options):
        return core.analyse(FOLDER / "folds.arff.gz", **options).text(std_devs=True).partition("Date")[2].split()[3:]

    def shown():
        analyst.wait()
        return text(analyst).partition("Date")[2].split()[3:]

    analyst.click("Show std. deviations")
    select_item(analyst, "Test base", 2)
    assert shown() == expected(base=3)
    analyst.select("Comparison field", "Mean_absolute_error")
    analyst.select("Testing with", "Paired T-Tester")
    analyst.type("Significance", "0.2")
    options = {"field": "Mean_absolute_error", "corrected": False, "significance": 0.2}
    assert shown() == expected(base=3, **options)
    assert "v means higher, not better" in analyst.notices()
    select_item(analyst, "Test base", 7)
    assert shown() == expected(base="ranking", **options)
    analyst.click("Swap")
    assert shown() == expected(swap=True, **options)
    analyst.type("Significance", "5")
    assert "Significance" in analyst.notices()


def test_columns_keys_and_formats_are_chosen_in_dialogs(analyst, tmp_path):
    select_item(analyst, "Displayed Columns", 3)
    assert "(2) rules" not in text(analyst)
    assert "(4) rules.PART" in text(analyst)
    select_item(analyst, "Rows", 1)
    assert "Datasets:   3" in text(analyst)
    analyst.click("Output Format")
    analyst.select("Output Format", "LaTeX")
    analyst.click("OK")
    with analyst.answering(tmp_path / "table"):
        analyst.click("Save output")
    assert "\\begin{tabular}" in (tmp_path / "table.tex").read_text(encoding="utf-8")


def test_the_other_pages_and_the_lab_report(student, analyst, tmp_path):
    analyst.go_to("Box plots")
    analyst.wait()
    assert len(analyst.find("Box plots").content.images) == 1
    analyst.go_to("Ranks")
    analyst.wait()
    assert "Friedman" in analyst.find("Ranks").text
    analyst.go_to("Table")
    first = analyst.rows("Test table")[0]
    analyst.click("Copy figures")
    assert QGuiApplication.clipboard().text().startswith("Dataset\tResultset\tPairs")
    analyst.click("To report")
    student.menu("File", "Lab report...")
    with student.answering(tmp_path / "report.html"):
        student.click("Save as HTML...", student.side_window())
    page = (tmp_path / "report.html").read_text(encoding="utf-8")
    assert all(part in page for part in (*first, "Paired T-Tester (corrected)"))


def test_the_results_open_in_the_explorer(student, analyst):
    analyst.click("Open Explorer...")
    assert student.context.workspace.data.relation == "InstanceResultListener"


def test_setup_says_what_cannot_run_and_offers_the_other_kind(lab):
    lab.set_up_experiment(["cpu"], ["rules.ZeroR", "trees.J48"])
    assert "its class 'class' is numeric, and this experiment is classification" in lab.notices()
    lab.go_to("Run")
    assert not lab.find("Start").isEnabled()
    lab.go_to("Setup")
    lab.click("Make it regression")
    assert "Not run on cpu: J48" in lab.notices()
    lab.type("Number of folds", "1")
    assert "Number of folds" in lab.notices()


def test_stop_keeps_what_is_finished_and_the_next_window_goes_on(qapp, lab, tmp_path):
    lab.set_up_experiment(["glass"], ["trees.J48"])
    lab.type("Number of repetitions", "40")
    lab.select("Results Destination", "CSV file")
    lab.find("Filename").setText(str(tmp_path / "mine"))
    lab.wait()
    lab.go_to("Run")
    lab.click("Start", wait=False)
    lab.wait_until(lambda: lab.find("Progress").value() > 0)
    assert "left" in lab.find("Status").text()
    lab.click("Stop")
    assert "Interrupted" in text(lab, "Log")
    kept = len(read_results(tmp_path / "mine.csv"))
    assert 0 < kept < 400

    window = create_window(qapp)
    window.show()
    later = Student(window).open_tool("Experimenter")
    assert names(later, "Datasets") == ["glass.arff"]
    later.go_to("Run")
    assert f"{kept // 10} of 40 runs finished" in later.notices()
    later.click("Start")
    later.click("Replace")
    assert "Going on from an earlier start" in text(later, "Log")
    assert len(read_results(tmp_path / "mine.csv")) == 400
    later.click("Start afresh")
    assert text(later, "Log").count("Going on") == 1
    window.close_without_asking()


def test_a_setup_of_files_a_folder_and_open_data_saves_and_opens(student, lab, tmp_path):
    (tmp_path / "sets").mkdir()
    for name in ("vote", "labor"):
        shutil.copy(locate(name), tmp_path / "sets")
    student.open_sample("weather.numeric")
    datasets = lab.in_panel("Datasets")
    with lab.answering(tmp_path / "sets"):
        lab.click("Add folder...")
    with lab.answering(locate("iris")):
        lab.click("Add new...", datasets)
    lab.click("Add open data")
    lab.click("Up", datasets)
    lab.right_click(lab.find("Algorithms").viewport())
    lab.pick("Add configuration(s)...")
    lab.find("Configurations").setPlainText("IBk -K 3\nOneR\n")
    lab.click("OK")
    lab.click("Edit selected...", lab.in_panel("Algorithms"))
    lab.fill_in(minBucketSize="2")
    lab.select("Experiment Type", "Train/Test Percentage Split (data randomized)")
    lab.type("Train percentage", "80")
    with lab.answering(tmp_path / "mine"):
        lab.click("Save...")
    lab.click("New")
    assert not names(lab, "Datasets")
    with lab.answering(tmp_path / "mine.experiment"):
        lab.click("Open...")
    assert names(lab, "Datasets") == [
        "labor.arff",
        "vote.arff",
        "weather.numeric (14 instances, class play)",
        "iris.arff",
    ]
    assert names(lab, "Algorithms")[1] == "OneR -B 2"
    assert "80 models to build" in lab.find("Size").text()


def test_wekas_setup_opens_and_new_can_be_undone(lab):
    with lab.answering(FOLDER / "regression.xml"):
        lab.click("Open...")
    lab.click("New")
    lab.click("Undo")
    assert (lab.find("Regression").isChecked(), lab.find("Number of folds").text()) == (True, "5")
    assert names(lab, "Datasets") == ["cpu.arff"]


def test_a_sweep_and_a_learning_curve(student):
    student.open_sample("iris")
    sweeper = student.open_tool("Sweep an option...")
    assert (sweeper.find("Option").currentText(), sweeper.find("Values").text()) == ("KNN", "1 to 20")
    sweeper.type("Values", "0 to 3")
    sweeper.click("Start")
    assert "KNN" in sweeper.notices()
    sweeper.type("Values", "1, 5")
    sweeper.click("Start")
    assert "1 100.0000 95.3333" in squeezed(sweeper.find("Sweep an option").text)
    sweeper.click("Table to report")
    assert len(student.context.workspace.cover.plots[0].rows) == 2
    learner = student.open_tool("Learning curve...")
    learner.type("Values", "10, 100")
    learner.click("Start")
    assert "96.0000" in learner.find("Learning curve").text
    assert len(learner.find("Learning curve").content.images) == 1
