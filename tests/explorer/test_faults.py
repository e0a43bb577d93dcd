"""Each fault gives a clear message, loses no work, and leaves a window whose next run works."""

import subprocess
import sys
import time
from pathlib import Path
from unittest import mock

import numpy as np
import psutil
import pytest
from PySide6.QtGui import QImage
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QLineEdit

import core
from core.algorithms.classifiers.rules.zero_r import ZeroR
from explorer.shell import launch
from explorer.shell.app import create_window
from explorer.shell.faults import FaultReporter
from explorer.viewers import predictions
from tests.core.test_limits import named_rows
from tests.explorer.test_classify import Endless, outcomes, use
from tests.student import Student

linux_only = pytest.mark.skipif(sys.platform != "linux", reason="it needs Linux's limits and devices")


class Greedy(ZeroR):
    def _learn(self, data):
        np.ones(2**57)


@pytest.fixture
def busy(student):
    """A student with a filter step and a result, both of which must outlast the test."""
    student.open_sample("weather.numeric")
    student.apply("unsupervised.attribute.Normalize")
    student.run("trees.J48")
    yield student
    if QApplication.activeModalWidget():
        student.front.close()
    assert "Normalize" in student.window.context.workspace.steps[0].name
    assert outcomes(student)[0].endswith("64.29% correct")
    assert "Correctly Classified" in student.run("bayes.NaiveBayes")


def start_endless(student):
    use(student, Endless())
    student.click("Start", wait=False)
    student.wait_until(lambda: student.find("Status").text().startswith("Building"))
    return student.window.context.jobs.running[0].worker.process


def test_a_worker_that_is_killed_or_runs_out_of_memory(busy):
    start_endless(busy).kill()
    busy.wait()
    assert "ended without an answer" in busy.output
    use(busy, Greedy())
    assert "not enough memory" in busy.run()


def test_a_waiting_worker_that_is_killed(busy):
    (spare := busy.window.context.jobs._spare.process).kill()
    spare.join()
    assert "64.2857" in busy.run("trees.J48")


def test_stop_at_any_moment(busy):
    for delay in (0, 0.001, 0.01, 0.05, 0.3, 1):
        busy.click("Start", wait=False)
        time.sleep(delay)  # the answer may have arrived meanwhile, unseen
        busy.find("Stop").click()
        busy.wait()
        assert outcomes(busy)[-1].endswith(("stopped", "64.29% correct"))
        assert busy.find("Start").isEnabled()


def test_closing_during_a_run_asks_and_then_ends_the_worker(student):
    student.open_sample("iris")
    student.go_to("Classify")
    worker = start_endless(student)
    student.window.close()
    student.settle()
    assert "You would lose the run that is under way" in student.read()
    student.click("Cancel", wait=False)
    assert student.window.isVisible()
    assert worker.is_alive()
    student.window.close()
    student.settle()
    student.click("Don't save")
    worker.join(30)
    assert not student.window.isVisible()
    assert not worker.is_alive()


@linux_only
@pytest.mark.parametrize(("item", "name"), [("Save workspace as...", "a.pukeko"), ("Save...", "a.arff")])
def test_a_full_disk(busy, tmp_path, item, name):
    (folder := tmp_path / "full").mkdir()
    (device := folder / f"device-{name}").symlink_to("/dev/full")
    with busy.answering(device):
        busy.menu("File", item)
    assert "No space left" in busy.front.text()
    busy.front.close()

    (old := folder / name).write_text("yesterday's work")
    worker = psutil.Process(busy.window.context.jobs._spare.process.pid)
    worker.rlimit(psutil.RLIMIT_FSIZE, (100, psutil.RLIM_INFINITY))  # so the write fails part of the way
    with busy.answering(old):
        busy.menu("File", item)
    assert f"Cannot save {old}" in busy.front.text()
    assert old.read_text() == "yesterday's work"
    assert set(folder.iterdir()) == {device, old}
    assert busy.window.context.workspace.unsaved_work


def test_a_recent_file_that_is_gone(busy, tmp_path):
    core.save(core.load("iris"), path := tmp_path / "gone.arff")
    busy.window.context.remember("recent_files", [str(path)])
    path.unlink()
    busy.menu("File", "Recent", "gone.arff")
    busy.decline_to_save()
    assert f"There is no file {path}" in busy.notices()
    busy.go_to("Classify")


@pytest.mark.qt_no_exception_capture
def test_an_unexpected_exception_in_a_slot(busy, monkeypatch):
    monkeypatch.setattr(sys, "excepthook", FaultReporter(busy.window, busy.window.context))
    busy.window.menuBar().addAction("Faulty", lambda: {}["oops"])
    for _ in range(2):
        busy.menu("Faulty")
        assert "KeyError: 'oops' Your data and results are safe" in busy.front.text()
        busy.front.close()
        busy.settle()
    assert "Traceback" in "".join(busy.window.context.workspace.log_lines)


@pytest.mark.parametrize("content", [b"{not json", b"[1]", b"\xff\xfe\x00", b"[" * 100_000])
def test_damaged_settings(qapp, home, content):
    home.mkdir()
    (home / "settings.json").write_bytes(content)
    (window := create_window(qapp)).show()
    student = Student(window)
    assert "are damaged, so the defaults are used" in student.find("Status").text()
    student.menu("View", "Light")
    assert not window.context.settings.damage
    window.close_without_asking()
    window.deleteLater()


def test_a_package_that_fails_on_import(tmp_path, monkeypatch, request):
    (info := tmp_path / "faulty-1.dist-info").mkdir()
    (info / "METADATA").write_text("Name: faulty\nVersion: 1\n")
    (info / "entry_points.txt").write_text("[pukeko.packages]\naFaultyOne = faulty_package:PACKAGE\n")
    (tmp_path / "faulty_package.py").write_text("import no_such_library")
    monkeypatch.syspath_prepend(tmp_path)
    student = request.getfixturevalue("busy")
    student.menu("Tools", "Package manager")
    assert student.rows("Packages")[0] == ["aFaultyOne", "1", "Broken"]
    assert "No module named 'no_such_library'" in student.read()
    assert not student.find("Install").isEnabled()


KILLED_WINDOW = """
from PySide6.QtWidgets import QApplication
from explorer.shell.app import create_window
from tests.explorer.test_faults import Student, start_endless

student = Student(create_window(application := QApplication([])))
student.window.show()
student.open_sample("iris")
student.go_to("Classify")
start_endless(student)
student.window.context.jobs.warm_up()
print("running", flush=True)
application.exec()
"""


def test_no_worker_outlives_a_window_that_is_killed():
    project = Path(__file__).parents[2]
    with subprocess.Popen([sys.executable, "-c", KILLED_WINDOW], cwd=project, stdout=subprocess.PIPE) as window:
        assert window.stdout.readline().strip() == b"running"
        children = psutil.Process(window.pid).children(recursive=True)
        window.kill()
    assert len(children) >= 2
    deadline = time.monotonic() + 60
    while any(map(is_working, children)):
        assert time.monotonic() < deadline
        time.sleep(0.05)


def is_working(process):
    try:
        return process.status() != psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return False


def test_a_name_as_the_class_is_refused_beside_start(student, tmp_path):
    core.save(named_rows(6000), tmp_path / "names.arff")
    student.open_file(tmp_path / "names.arff")
    student.click_cell("Attribute list", 2, 2)
    student.go_to("Classify")
    assert "cannot use 'name' as the class: its 6,000 labels" in student.notices()
    assert not student.find("Start").isEnabled()


def test_the_predictions_of_many_classes_are_formatted_only_where_they_are_seen(student, tmp_path, monkeypatch):
    core.save(named_rows(1000, 500), tmp_path / "names.arff")
    student.open_file(tmp_path / "names.arff")
    student.go_to("Classify")
    student.click("Use training set")
    student.run("rules.ZeroR")
    monkeypatch.setattr(predictions, "rounded", counting := mock.Mock(wraps=predictions.rounded))
    student.go_to("Predictions")
    assert student.find("Confusion matrix").model().rowCount() == 500
    assert counting.call_count < 500 * 100


def test_a_pattern_that_would_search_for_ever_is_given_up(student, tmp_path):
    (tmp_path / "a.csv").write_text(f"{'a' * 60}?,b\n1,x\n2,y\n")
    student.open_file(tmp_path / "a.csv")
    student.click("Pattern")
    student.visible(QLineEdit)[0].setText("(a|aa)+")
    student.click("OK")
    assert "takes too long" in student.read()


def test_a_fault_while_the_window_is_built_is_told(monkeypatch, capsys):
    monkeypatch.setattr(launch.shell, "run_explorer", mock.Mock(side_effect=KeyError("made up")))
    assert launch._open_window([]) == 1
    assert "The Explorer cannot start. Pukeko met a fault" in capsys.readouterr().err


def test_an_edited_table_that_is_in_no_file_is_called_that(student):
    workspace = student.window.context.workspace
    workspace.open(core.load("iris"), Path("typed.arff"))
    workspace.note_data_typed()
    student.apply("unsupervised.attribute.Normalize")
    student.click("New data set")
    assert "You would lose the data in Preprocess" in student.read()


def test_typing_a_name_picks_the_class(student):
    student.open_sample("weather.nominal")
    QTest.keyClicks(student.find("Class"), "hum")
    assert student.window.context.workspace.data.class_attribute.name == "humidity"


@pytest.mark.parametrize(("typed", "offered"), [("LibSVM", "functions.SMO"), ("NiaveBayes", "bayes.NaiveBayes")])
def test_a_search_that_finds_nothing_offers_the_nearest(student, typed, offered):
    student.open_sample("iris")
    student.go_to("Classify")
    student.click("Choose")
    student.type("Search", typed)
    assert list(student.schemes()) == [offered]


def test_figures_follow_the_theme(student):
    student.open_sample("iris")
    student.run("trees.J48")
    student.go_to("Plot")
    student.wait()
    corners = [QImage.fromData(student.find("Plot").content.images[0]).pixelColor(1, 1).lightness()]
    student.menu("View", "Dark")
    corners.append(QImage.fromData(student.find("Plot").content.images[0]).pixelColor(1, 1).lightness())
    student.menu("View", "Light")
    assert corners[0] > 240 > 60 > corners[1]
