import io
import os
import re
import subprocess
import sys
from pathlib import Path

import pytest

import core
from core.cli import main as command_line
from core.scheme.registry import Registry
from tests.support import HIKES

PROJECT = Path(__file__).parents[2]


@pytest.fixture
def pukeko(capsys):
    def run(line):
        status = command_line.main(line.split())
        return status, *capsys.readouterr()

    return run


def test_a_package_is_named_until_it_is_installed(pukeko):
    status, out, err = pukeko("run Id3 -t weather.nominal")
    assert (status, out) == (1, "")
    advice = re.search(r"pukeko (packages install \w+)", err)[1]
    assert "(not installed)" in pukeko("packages list")[1]
    assert pukeko(advice)[0] == 0
    assert "(installed)" in pukeko("packages list")[1]
    assert "85.7143 %" in pukeko("run Id3 -t weather.nominal")[1]
    pukeko(advice.replace("install", "uninstall"))
    assert pukeko("run Id3 -t weather.nominal")[0] == 1


@pytest.mark.parametrize("entry", Registry().entries(), ids=lambda entry: entry.path)
def test_every_scheme_has_help_that_names_each_option(pukeko, entry):
    status, out, _ = pukeko(f"run {entry.full_name} -h")
    assert status == 0
    assert entry.full_name in out
    for option in entry.load().options():
        assert option.label in out
        assert option.flag in out


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("run J48", "with -t"),
        ("run J48 -t nowhere.arff", "no file or sample"),
        ("run J48 -t iris -c 9", "has 5 attributes"),
        ("run J48 -t iris -c petalwidht", "Did you mean 'petalwidth'"),
        ("run J48 -t iris -split-percent 66", "Did you mean '-split-percentage'"),
        ("run J48 -t iris -split-percentage 120", "above 0"),
        ("run J48 -t iris -p 9", "only 5"),
        ("run ZeroR -t iris -g", "does not make one"),
        ("run DecisionStump -t iris -g", "does not print the tree of DecisionStump"),
        ("run supervised.attribute.Discretize -i iris", "needs a class"),
        ("run EuclideanDistance", "part of other schemes"),
        ("packages install nothing", "Available: chiSquaredAttributeEval, gridSearch, optics_dbScan, simpleCART"),
        ("frobnicate now", "not a command"),
    ],
)
def test_a_mistake_gets_a_message_and_a_failing_status(pukeko, line, message):
    status, out, err = pukeko(line)
    assert (status, out) == (1, "")
    assert message in err


def test_files_are_written_where_asked(pukeko, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    pukeko("run J48 -t weather.nominal -threshold-file curve.arff -threshold-label no")
    assert core.load("curve.arff").column("True Positives").tolist() == [5, 4, 3, 2, 2, 2, 0]
    line = "run supervised.attribute.Discretize -c last -b -i segment-challenge -o a.arff -r segment-test -s b.arff"
    assert pukeko(line) == (0, "", "")
    assert core.load("a.arff").attributes == core.load("b.arff").attributes
    assert len(core.load("b.arff")) == 810


def test_a_filter_reads_standard_input(pukeko, monkeypatch):
    monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(HIKES.encode())))
    assert pukeko("run AllFilter")[1].startswith("@relation hikes-weka.filters.AllFilter\n")


def test_only_a_terminal_gets_a_progress_bar(pukeko, monkeypatch):
    monkeypatch.setattr(command_line, "_BAR_DELAY", 0)
    assert pukeko("run J48 -t iris")[2] == ""
    monkeypatch.setattr(sys.stderr, "isatty", lambda: True)
    assert "% |" in pukeko("run J48 -t iris")[2]


def python(*arguments, **options):
    return subprocess.run([sys.executable, *arguments], capture_output=True, text=True, check=False, **options)


def test_the_command_line_imports_neither_qt_nor_matplotlib():
    run = python("-X", "importtime", "-m", "explorer", "run", "J48", "-t", "iris")
    assert "Kappa statistic" in run.stdout
    assert "numpy" in run.stderr
    assert not re.search("PySide6|matplotlib|scipy", run.stderr)


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux can lack a display")
def test_without_a_display_the_explorer_says_so():
    hidden = ("DISPLAY", "WAYLAND_DISPLAY", "QT_QPA_PLATFORM")
    run = python("-m", "explorer", env={name: value for name, value in os.environ.items() if name not in hidden})
    assert run.returncode == 1
    assert "no display" in run.stderr
