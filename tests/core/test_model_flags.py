"""-d and -l. A case is a name, a scheme, and flags to save and to load with. Beside it is what Weka printed."""

import os
import shlex
from pathlib import Path

import pytest

import core
from core.cli.main import main
from core.formats.files import locate
from core.formats.reading import Origin
from core.results.loaded import ReevaluationRequest
from core.results.recipes import Language, Recipe
from core.results.reports.classifier_output import ReportOptions
from core.results.source import Source
from core.storage.files import read_model_as_run
from tests.support import stable_lines

RECORDED = Path(__file__).parents[1] / "recorded" / "models"
CASES = [line.split("|") for line in (RECORDED / "cases.txt").read_text(encoding="utf-8").splitlines()]


@pytest.mark.parametrize(("name", "scheme", "saving", "loading"), CASES, ids=[case[0] for case in CASES])
def test_a_loaded_model_prints_what_weka_prints(name, scheme, saving, loading, tmp_path, capsys):
    def printed(*flags):
        assert main(["run", scheme, *flags]) == 0
        return stable_lines(capsys.readouterr().out)

    model = str(tmp_path / "m.model")
    assert printed("-d", model, *saving.split()) == printed(*saving.split())
    assert printed("-l", model, *loading.split()) == stable_lines((RECORDED / f"{name}.txt").read_text("utf-8"))


@pytest.mark.parametrize(
    ("flags", "message"),
    [
        ("J48", "Name the test data with -T"),
        ("J48 -t iris -T iris", "leave out -t"),
        ("J48 -T iris -M 4", "Leave out -M 4"),
        ("J48 -T iris -k", "need the training data"),
        ("J48 -T iris -c 1", "predicts 'class', which is attribute 5"),
        ("J48 -T cpu", "does not fit"),
        ("OneR -T iris", "holds a model of trees.J48, not OneR"),
    ],
)
def test_says_why_it_cannot_use_a_model(flags, message, tmp_path, capsys):
    model = str(tmp_path / "m.model")
    assert main(["run", "J48", "-t", "iris", "-no-cv", "-d", model]) == 0
    assert main(["run", *flags.split(), "-l", model]) == 1
    assert message in capsys.readouterr().err


@pytest.mark.parametrize("is_loaded", [True, False])
@pytest.mark.parametrize("language", Language)
def test_a_copied_reevaluation_gives_its_score_again(language, is_loaded, tmp_path, capsys):
    path, tree, iris = locate("iris"), core.classifier("J48 -M 20"), core.load("iris")
    core.save_model(model := tree.fit(iris), file := tmp_path / "m.model", classifier=tree)
    source = read_model_as_run(file)[0].source if is_loaded else Source(path, iris)
    test = core.SuppliedTestSet(iris, file=Origin(path, None))
    request = ReevaluationRequest(tree, model.header, model, file if is_loaded else None, test, ReportOptions())
    text = Recipe(language, source, request).text()
    exec(text, {}) if language is Language.PYTHON else main(shlex.split(text, posix=os.name != "nt")[1:])
    score = next(line for line in request.run().text.splitlines() if line.startswith("Correctly"))
    assert score in capsys.readouterr().out
