"""The package of docs/packages.md, built and installed as that page says."""

import re
import subprocess
import sys

import pytest

from explorer.help.manual import manual_pages
from tests.explorer.test_tree_labs import captions
from tests.explorer.test_working import shown

PAGE = manual_pages()["packages.md"].markdown


@pytest.fixture(scope="module")
def installed(tmp_path_factory):
    project, target = tmp_path_factory.mktemp("course-schemes"), tmp_path_factory.mktemp("site")
    for name, content in re.findall(r"^`(\S+)`\n\n```\w+\n(.*?)```", PAGE, re.DOTALL | re.MULTILINE):
        (project / name).parent.mkdir(exist_ok=True)
        (project / name).write_text(content, encoding="utf-8")
    offline = ["--no-index", "--no-deps", "--no-build-isolation", "--no-cache-dir", "--disable-pip-version-check"]
    subprocess.run([sys.executable, "-m", "pip", "install", "-q", *offline, "--target", target, project], check=True)
    return target


@pytest.fixture
def idle_workers(installed, monkeypatch):
    """The window needs a worker of its own, started with the package on its path."""
    monkeypatch.syspath_prepend(installed)
    yield (workers := [])
    for worker in workers:
        worker.kill()


def test_its_schemes_are_in_the_chooser_and_run(student):
    student.open_sample("iris")
    student.go_to("Classify")
    student.click("Choose")
    assert student.schemes()["misc.NearestMean"].text(1) == "Click to install courseSchemes"
    student.front.close()
    assert "Mean of Iris-setosa: [5.006 3.418 1.464 0.244]" in student.run("misc.NearestMean")
    student.apply("unsupervised.attribute.Round")
    assert student.window.context.workspace.data.column(0)[:3].tolist() == [5, 5, 5]
    student.menu("Help", "Reference of schemes")
    assert "misc.NearestMean\nRocchio\ncourseSchemes" in student.side_window().view.toPlainText()


def test_its_tree_and_its_working_show(student):
    student.open_sample("weather.nominal")
    assert "outlook = overcast: yes" in student.run("trees.OneTest")
    tree = student.visualize("Visualize tree")
    assert captions(tree)[:3] == [("", "outlook"), ("= sunny", "no (5.0/2.0)"), ("= overcast", "yes (4.0)")]
    tree.close()
    student.go_to("Rules")
    student.wait()
    assert "outlook = rainy" in shown(student, name="Rules")
    student.go_to("Working")
    student.wait()
    assert "The errors of each test Attribute Errors outlook 4 temperature 5" in shown(student)


def test_its_clusterer_runs_and_is_plotted(student):
    student.open_sample("iris")
    student.apply("unsupervised.attribute.Remove", attributeIndices="last")
    student.go_to("Cluster")
    student.choose("HighAndLow")
    student.click("Start")
    assert "add up to more than 13.85" in student.find("Clusterer output").toPlainText()
    assert "Cluster assignments" in student.visualize("Visualize cluster assignments").windowTitle()


def test_it_imports_nothing_else_of_pukekos():
    modules = set(re.findall(r"^(?:from|import) ((?:core|explorer)\S*)", PAGE.partition("## Installing")[0], re.M))
    assert modules == {"core.extend"}


def test_it_passes_the_contract(installed):
    test = re.search(r"## Testing it.*?```python\n(.*?)```", PAGE, re.DOTALL)[1]
    (installed / "test_course.py").write_text(test)
    subprocess.run(
        [sys.executable, "-m", "pytest", "-q", "-p", "no:pytest-qt", "test_course.py"], cwd=installed, check=True
    )
