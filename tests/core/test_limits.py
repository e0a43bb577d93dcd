"""Data at the extremes: it gets the same digits as small data, or a quick refusal that names the cause."""

import os
import stat
import subprocess
import sys
from dataclasses import replace
from pathlib import Path

import numpy as np
import pytest
from matplotlib import font_manager

import core
from core.cli.main import main
from core.dataset.attribute import Attribute, Kind
from core.documents.text import document_text
from core.figures.fonts import fonts_with
from core.results.classify import TrainingRequest
from core.results.lab_report import lab_report
from core.results.run import Run, RunState
from core.results.saved import Cover, SavedWorkspace
from core.results.source import Source
from core.scheme.command_text import split_arguments
from core.scheme.shell_text import command_prompt_line
from core.storage.files import read_workspace, write_workspace
from core.support import compiled
from core.support.direction import MARK, isolated
from core.support.writing import write_bytes
from tests.support import stable_lines, table

UNDER_A_CAP = """
import resource, sys
import numpy as np
import core
from core.dataset.summary import histogram
from tests.core.test_limits import named_rows

resource.setrlimit(resource.RLIMIT_DATA, (2**30, 2**30))
data = named_rows(20_000)
histogram(data, 2)
for line in "ZeroR J48 NaiveBayes SMO MultilayerPerceptron Logistic LinearRegression NominalToBinary".split():
    for class_name in ["name"] if line in ("ZeroR", "J48", "NaiveBayes") else ["size" if "Lin" in line else "kind"]:
        try:
            scheme = core.data_filter("unsupervised.attribute." + line) if "Binary" in line else core.classifier(line)
            scheme.fit(data.with_class(class_name))
        except core.PukekoError as error:
            print(error)
"""


def named_rows(count, names=None):
    labels = tuple(f"n{number}" for number in range(names or count))
    attributes = [
        Attribute("size"),
        Attribute("kind", Kind.NOMINAL, ("a", "b")),
        Attribute("name", Kind.NOMINAL, labels),
    ]
    rows = np.arange(float(count))
    return core.Dataset.from_columns("made up", attributes, np.array([rows, rows % 2, rows % len(labels)])).with_class(
        2
    )


def finished(line, data):
    request = TrainingRequest(core.classifier(line), data, core.TrainingSet())
    return Run(Source(Path("a.arff"), data), request, request.run(), RunState.DONE)


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux has this cap")
def test_a_column_of_names_is_refused_within_a_gigabyte():
    environment = {**os.environ, "OPENBLAS_NUM_THREADS": "1"}
    project = Path(__file__).parents[2]
    run = subprocess.run(
        [sys.executable, "-c", UNDER_A_CAP], cwd=project, env=environment, capture_output=True, text=True
    )
    assert [("20,000" in line, "name" in line) for line in run.stdout.splitlines()] == [(True, True)] * 8, run.stderr


@pytest.mark.parametrize(
    ("line", "message"), [("SMOTE -P 10000000", "percentage"), ("unsupervised.attribute.Discretize -B 100000", "bins")]
)
def test_a_filter_that_would_fill_the_memory_is_refused(line, message):
    with pytest.raises(core.PukekoError, match=rf"{message} \(-.\) can be [\d,]+ at most"):
        core.data_filter(line).apply(core.load("iris" if "SMOTE" in line else "ionosphere"))


@pytest.mark.parametrize(
    ("line", "sample"),
    [
        ("J48", "labor"),
        ("NaiveBayes", "glass"),
        ("LinearRegression", "cpu.with.vendor"),
        ("AdaBoostM1 -I 3 -W JRip", "labor"),
    ],
)
def test_python_and_machine_code_give_the_same_bits(monkeypatch, line, sample):
    found = []
    for is_compiled in (False, True):
        monkeypatch.setattr(compiled, "forced", is_compiled)
        found.append(core.evaluate(line, core.load(sample)).predictions.distributions)
    assert np.array_equal(*found)


def test_the_link_mean_is_the_same_in_machine_code(monkeypatch):
    found = []
    for is_compiled in (False, True):
        monkeypatch.setattr(compiled, "forced", is_compiled)
        found.append(str(core.cluster("HierarchicalClusterer -L MEAN -P", core.load("iris")).model))
    assert found[0] == found[1]


def long_table():
    """Made up: 6,000 rows with gaps, ties, and columns that repeat others."""
    random = np.random.default_rng(5)
    a, b, c = random.integers(0, 30, (3, 6000)).astype(float)
    kind = random.integers(0, 6, 6000).astype(float)
    price = 3 * a - b + 7 * kind + random.integers(0, 40, 6000)
    columns = np.array([a, b, a + b, c, a, kind, kind // 2, price, price > 75])
    columns[[1, 3], random.integers(0, 6000, (900, 1))] = np.nan
    attributes = [Attribute(name) for name in ("a", "b", "sum", "c", "again")]
    attributes += [Attribute("kind", Kind.NOMINAL, tuple("uvwxyz")), Attribute("group", Kind.NOMINAL, tuple("pqr"))]
    return core.Dataset.from_columns(
        "long", [*attributes, Attribute("price"), Attribute("dear", Kind.NOMINAL, ("n", "y"))], columns
    )


LONG_RUNS = {
    "linear": "weka.classifiers.functions.LinearRegression -c 8 -no-cv -C -num-decimal-places 8",
    "tree": 'weka.classifiers.meta.FilteredClassifier -x 2 -o -F "weka.filters.unsupervised.attribute.Remove -R 8" '
    "-W weka.classifiers.trees.J48 -- -U -M 1",
}


@pytest.mark.parametrize("name", LONG_RUNS)
def test_a_long_table_gets_wekas_digits(name, tmp_path, capsys):
    core.save(long_table(), path := tmp_path / "long.arff")
    scheme, *flags = split_arguments(LONG_RUNS[name])
    assert main(["run", scheme, "-t", str(path), *flags]) == 0
    recorded = Path(__file__).parents[1] / "recorded" / "long" / f"{name}.txt"
    assert stable_lines(capsys.readouterr().out) == stable_lines(recorded.read_text(encoding="utf-8"))


@pytest.mark.filterwarnings("ignore::RuntimeWarning")
@pytest.mark.parametrize("line", ["NaiveBayes", "NaiveBayes -K", "J48", "IBk", "OneR", "DecisionStump"])
def test_huge_values_have_a_working_and_a_report(line):
    data = table("x numeric; y {a,b}", ["1e308,a", "1.7e308,a", "-1e308,b", "-1.6e308,b", "3,b"])
    run = finished(line, data)
    assert "Row 1" in core.working(run.result, row=1)
    assert "Confusion Matrix" in document_text(lab_report([run], Cover(has_working=True)))


def test_a_sum_of_squares_is_printed_in_one_way():
    cpu = core.load("cpu")
    large = cpu.with_replaced([6], lambda _: [(cpu.class_attribute, cpu.class_values * 1234.567 + 5e6)])
    result = core.evaluate("LinearRegression", large, core.TrainingSet())
    assert core.working(result).count(f"{result.metrics.error_sums[3]:.0f}") == 2


def test_a_report_on_a_thousand_classes_is_short():
    text = document_text(lab_report([finished("ZeroR", named_rows(1000))], Cover()))
    assert len(text) < 40_000


def test_a_class_with_fewer_rows_than_folds_gets_a_note(capsys):
    assert main(["run", "ZeroR", "-t", "weather.nominal"]) == 0
    assert "Fewer rows than folds have the classes yes (9) and no (5)" in capsys.readouterr().err


def test_a_result_that_is_nested_too_deeply_costs_no_other(tmp_path):
    weather = core.load("weather.nominal")
    line = " -- ".join(["-F AllFilter -W FilteredClassifier"] * 13)
    deep = replace(finished(f"FilteredClassifier {line} -- -F AllFilter", weather), name="Deep")
    (note,) = write_workspace(SavedWorkspace(None, runs=(deep, finished("J48", weather))), tmp_path / "a.pukeko")
    first, second = read_workspace(tmp_path / "a.pukeko")[0].runs
    assert ("Deep" in note, first.text, second.result.model.size()) == (True, deep.text, "8 nodes, 5 leaves")


def test_a_read_only_file_is_not_replaced(tmp_path):
    (path := tmp_path / "kept.arff").write_text("mine")
    path.chmod(stat.S_IREAD)
    with pytest.raises(core.PukekoError, match="read-only"):
        core.save(core.load("iris"), path)
    assert path.read_text() == "mine"


def test_a_save_leaves_no_draft_while_it_is_slow_and_clears_that_of_a_killed_one(tmp_path):
    (tmp_path / ".a.arff.999999996.part").touch()

    def pieces():
        yield b"a"
        assert len(list(tmp_path.glob(".*"))) == 1
        yield b"b"

    write_bytes(tmp_path / "a.arff", pieces())
    assert ([each.name for each in tmp_path.glob("*a.arff*")], (tmp_path / "a.arff").read_bytes()) == (
        ["a.arff"],
        b"ab",
    )


@pytest.mark.parametrize(
    ("word", "written"),
    [("A^2", '"A^2"'), ("A>5", '"A>5"'), ("a b", '"a b"'), ("50%", "50^%"), ('-F "a&b"', '^"-F \\^"a^&b\\^"^"')],
)
def test_quoting_for_command_prompt(word, written):
    assert command_prompt_line([word]) == written


def test_a_quoted_windows_path_keeps_its_backslashes():
    assert split_arguments(r'-file "C:\new\the list.txt" -d " \n\t"') == [
        "-file",
        r"C:\new\the list.txt",
        "-d",
        " \n\t",
    ]


def test_a_name_from_right_to_left_is_kept_apart_from_its_formula():
    assert isolated("طول الورقة <= 1.46") == f"{MARK}طول الورقة{MARK} <= 1.46"


def test_a_font_is_found_by_its_letters():
    (name,) = fonts_with([ord("\N{MATHEMATICAL SCRIPT CAPITAL A}")])  # which only some of matplotlib's own have
    assert font_manager.get_font(font_manager.findfont(name)).family_name == name
    assert fonts_with([0x10FFFD]) == []
