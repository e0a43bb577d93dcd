import shutil

import pytest
from PySide6.QtCore import QMimeData, QPointF, Qt, QUrl
from PySide6.QtGui import QDropEvent

import core
from core.formats.samples import SAMPLE_FOLDER
from explorer.shell.app import create_window
from scripts.record_stored import STORED
from tests.student import Student
from tests.support import squeezed

RETEST = "Re-evaluate model on current test set"


@pytest.fixture
def another(qapp):
    """Opens one more window, as starting Pukeko again does."""
    windows = []

    def start():
        windows.append(window := create_window(qapp))
        window.show()
        window.files.offer_recovery()
        return Student(window)

    yield start
    for window in windows:
        window.close_without_asking()
        window.deleteLater()


def drop(student, path):
    (content := QMimeData()).setUrls([QUrl.fromLocalFile(path)])
    keys = Qt.MouseButton.LeftButton, Qt.KeyboardModifier.NoModifier
    student.window.dropEvent(QDropEvent(QPointF(), Qt.DropAction.CopyAction, content, *keys))
    student.wait()


def autosaved(student):
    (autosave := student.window.files.autosave).update_copy()
    student.wait_until(lambda: not autosave.is_writing)


def work(student):
    student.open_sample("weather.numeric")
    student.apply("unsupervised.attribute.Discretize")
    return student.run("trees.J48")


def test_a_model_is_saved_loaded_and_tested_again(student, tmp_path):
    student.open_sample("segment-challenge")
    student.supply_test_set(SAMPLE_FOLDER / "segment-test.arff")
    student.choose("trees.J48")
    student.set_options(minNumObj="9")
    score = next(line for line in student.run().splitlines() if line.startswith("Correctly"))
    with student.answering(tmp_path / "tree"):
        student.pick("Save model", menu=student.result_menu())
    student.pick("Delete result buffer(s)", menu=student.result_menu())
    student.choose("rules.ZeroR")

    student.right_click(student.find("Result list").viewport())
    items = [(each.text(), each.isEnabled()) for each in student.front.actions() if each.text()]
    last = "Re-apply this model's configuration"
    assert items == [
        ("Load model", True),
        ("Save model", False),
        (RETEST, False),
        (last, False),
        ("Predict a file...", False),
    ]
    with student.answering(tmp_path / "tree.model"):
        student.pick("Load model")
    assert "Filename: tree.model Scheme: weka.classifiers.trees.J48 -C 0.25 -M 9" in squeezed(student.output)
    student.visualize("Visualize tree").close()
    student.pick(RETEST, menu=student.result_menu())
    assert score in student.output
    assert "Relative absolute error" not in student.output
    student.pick(last, menu=student.result_menu())
    assert student.find("Classifier configuration").text() == "J48 -C 0.25 -M 9"


def test_a_model_needs_no_open_data(student, tmp_path):
    core.save_model(core.evaluate(core.classifier("IBk"), core.load("cpu")), tmp_path / "cpu.model")
    drop(student, tmp_path / "cpu.model")
    assert "=== Model information ===" in student.output
    assert not student.find("Start").isEnabled()
    student.supply_test_set(SAMPLE_FOLDER / "iris.arff")
    student.pick(RETEST, menu=student.result_menu())
    assert "does not fit" in student.read()
    student.click("OK")
    student.supply_test_set(SAMPLE_FOLDER / "cpu.arff")
    student.pick(RETEST, menu=student.result_menu())
    assert "Correlation coefficient" in student.output


def test_a_model_from_weka_is_named(student, tmp_path):
    (tmp_path / "j48.model").write_bytes(b"\xac\xed\x00\x05sr")
    drop(student, tmp_path / "j48.model")
    assert "saved by Weka" in student.read()


def test_a_workspace_comes_back_whole(student, another, tmp_path):
    student.open_sample("weather.numeric")
    student.apply("unsupervised.attribute.Discretize")
    student.apply("unsupervised.attribute.Remove", attributeIndices="1")
    student.click("Undo")
    student.select("Class", "Class: windy (Nom)")
    text = student.run("trees.J48")
    student.window.context.workspace.runs[0].note = "a&b"
    with student.answering(tmp_path / "lab"):
        student.menu("File", "Save workspace")
    assert student.window.close()

    tomorrow = another()
    drop(tomorrow, tmp_path / "lab.pukeko")
    assert (tomorrow.find("Undo").text(), tomorrow.find("Redo").text()) == ("Undo Discretize", "Redo Remove")
    assert tomorrow.find("Class").currentText() == "Class: windy (Nom)"
    tomorrow.click("Undo")
    tomorrow.go_to("Classify")
    assert tomorrow.output == text
    (run,) = tomorrow.window.context.workspace.runs
    assert run.note == "a&b"
    assert not tomorrow.window.context.workspace.unsaved_work
    run.note = "more"
    assert not tomorrow.window.close()
    tomorrow.click("Save workspace")  # into the same file, so no name is asked for
    assert not tomorrow.window.isVisible()


def test_closing_asks_and_stays_open_unless_the_save_works(student, tmp_path):
    work(student)
    for answer, button in (("", "Cancel"), ("", "Save workspace"), (tmp_path / "no" / "folder", "Save workspace")):
        assert not student.window.close()
        assert "You would lose 1 step in Preprocess and 1 result." in student.read()
        with student.answering(answer):
            student.click(button)
        assert student.window.isVisible()
    assert "Cannot save" in student.read()
    student.click("OK")
    student.window.close()
    student.click("Don't save")
    assert not student.window.isVisible()


def test_opening_other_data_asks_only_about_unsaved_steps(student, tmp_path):
    def asks():
        student.menu("File", "Samples", "iris")
        return student.front is not student.window

    student.open_sample("cpu")
    student.run()
    assert not asks()
    student.apply("unsupervised.attribute.Normalize")
    assert asks()
    student.click("Cancel")
    student.click("Undo")
    assert not asks()
    student.apply("unsupervised.attribute.Normalize")
    with student.answering(tmp_path / "scaled.arff"):
        student.click("Save...")
    assert not asks()


def test_a_damaged_workspace_costs_nothing_and_a_sound_one_asks(student, tmp_path):
    text = work(student)
    (tmp_path / "cut.pukeko").write_bytes((STORED / "v1" / "lab.pukeko").read_bytes()[:900])
    drop(student, tmp_path / "cut.pukeko")
    assert "cut.pukeko is damaged" in student.read()
    student.click("OK")
    with student.answering(STORED / "v1" / "lab.pukeko"):
        student.menu("File", "Open workspace...")
    assert student.output == text
    student.click("Don't save")
    assert len(student.rows("Result list")) == 4


def test_work_is_offered_after_a_crash_but_not_while_its_window_lives(student, another, home):
    text = work(student)
    autosaved(student)
    second = another()
    assert second.front is second.window

    (copy,) = (home / "recovery").glob("*.pukeko")
    shutil.copy(copy, copy.with_stem("crashed"))  # a crash leaves a file that no living process has locked
    student.window.close_without_asking()
    assert not copy.exists()
    second.window.files.offer_recovery()
    assert second.window.files.autosave.left_by_crash() is None
    second.click("Not now")
    second.window.files.offer_recovery()
    second.click("Restore")
    second.go_to("Classify")
    assert second.output == text
    assert not second.window.close()
    second.click("Don't save")
    assert not list((home / "recovery").iterdir())


def test_an_unwritable_home_is_only_noted(student, home):
    home.write_text("a file, where the folder should be")
    text = work(student)
    autosaved(student)
    student.window.files.offer_recovery()
    assert student.output == text
    student.click("Log")
    assert student.side_window().view.toPlainText().count("no copy to restore after a crash") == 1
