import os
import runpy
import subprocess
import sysconfig

import pytest
from PySide6.QtGui import QGuiApplication
from PySide6.QtTest import QTest

import core
from core.evaluation.steps import step_between
from tests.student import LEFT
from tests.support import stable_lines


def in_a_shell(line):
    """The system's own, which is Command Prompt on Windows."""
    path = os.pathsep.join([sysconfig.get_path("scripts"), os.environ["PATH"]])
    environment = {**os.environ, "PATH": path}
    return subprocess.run(line, shell=True, env=environment, check=True, capture_output=True, encoding="utf-8").stdout


@pytest.fixture
def outputs(student, tmp_path, monkeypatch, capsys):
    """Copies in both ways from a menu, runs each, and gives what they printed."""
    monkeypatch.chdir(tmp_path)

    def run(open_menu):
        student.pick("Copy as Python", menu=open_menu())
        (tmp_path / "copied.py").write_text(QGuiApplication.clipboard().text(), encoding="utf-8")
        runpy.run_path("copied.py")
        yield capsys.readouterr().out
        student.pick("Copy as command", menu=open_menu())
        lines = QGuiApplication.clipboard().text().splitlines()
        yield "".join(in_a_shell(line) for line in lines)

    return run


def figures(text):
    return [line for line in stable_lines(text[text.index("Correctly Classified") :]) if line]


def assert_reproduced(student, outputs):
    script, command = outputs(student.result_menu)
    assert stable_lines(script) == stable_lines(student.output)
    assert figures(command) == figures(student.output)


def test_a_result_after_filters_and_a_change_of_class(student, outputs):
    student.open_sample("labor")
    student.apply("unsupervised.attribute.ReplaceMissingValues")
    student.window.context.workspace.set_class(11)
    student.apply("unsupervised.attribute.Normalize")
    student.apply("supervised.instance.ClassBalancer")
    student.go_to("Classify")
    student.click("Percentage split")
    student.run("meta.FilteredClassifier")
    assert_reproduced(student, outputs)


@pytest.mark.filterwarnings("ignore::UserWarning")
def test_a_result_on_csv_files_with_awkward_names(student, outputs, tmp_path):
    iris = core.load("iris")
    core.save(iris, training := tmp_path / "it's $my data.csv")
    core.save(core.data_filter("RemovePercentage -P 40").apply(iris), test := tmp_path / "a&b.csv")
    student.open_file(training)
    student.supply_test_set(test)
    student.run("lazy.IBk")
    assert_reproduced(student, outputs)


def test_data_that_was_edited_by_hand_is_saved_first(student, outputs, tmp_path):
    student.open_sample("iris")
    workspace = student.window.context.workspace
    workspace.set_steps(0, [step_between(workspace.data, workspace.data.select([2, 3, 4]))])
    student.run("trees.J48")
    with student.answering(tmp_path / "edited.arff"):
        assert_reproduced(student, outputs)


def test_a_filter_step(student, outputs, tmp_path):
    student.open_sample("iris")
    student.apply("unsupervised.attribute.Standardize")
    wanted = student.window.context.workspace.data
    student.apply("supervised.attribute.Discretize")

    def first_step():
        steps = student.find("Applied steps")
        QTest.mouseClick(steps.viewport(), LEFT, pos=steps.visualItemRect(steps.item(0)).center())
        return student.front

    for _ in outputs(first_step):
        saved = tmp_path / "iris-filtered.arff"
        assert (core.load(saved).columns == wanted.columns).all()
        saved.unlink()


def test_an_expression_survives_the_shell(student, outputs):
    student.open_sample("iris")
    student.apply("unsupervised.attribute.MathExpression", expression="ifelse(A>5&A<7,A^2,A)")
    student.apply("unsupervised.attribute.AddExpression", expression="a1 ^ 2", name='"50%" (x)')
    student.run("trees.J48")
    assert_reproduced(student, outputs)


@pytest.mark.filterwarnings("ignore::UserWarning")
def test_import_settings_become_flags(student, outputs, tmp_path):
    (path := tmp_path / "codes.csv").write_text("size;code\n" + "".join(f"{n},5;{n // 10}\n" for n in range(20)))
    student.open_sample("iris")
    settings = core.ImportSettings(types={"code": "nominal"})
    student.window.context.workspace.open(core.load(path, settings), path, settings)
    student.run("trees.J48")
    assert_reproduced(student, outputs)
    assert "--types code=nominal" in QGuiApplication.clipboard().text()
