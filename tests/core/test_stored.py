"""Files that earlier releases saved. If one stops opening, change the code and not the file: see docs/schemes.md."""

import json
import subprocess
import sys
from pathlib import Path
from zipfile import ZipFile

import numpy as np
import pytest

import core
from core.evaluation.steps import apply_step
from core.results.run import RunState
from core.storage.files import read_workspace
from core.storage.migrations import FORMAT_VERSION
from core.storage.setups import read_setup

FOLDERS = sorted(path.parent for path in (Path(__file__).parents[1] / "stored").glob("*/lab.pukeko"))
each_release = pytest.mark.parametrize("folder", FOLDERS, ids=lambda folder: folder.name)


def test_version_1_is_there():
    assert FOLDERS[0].name == "v1"


def test_each_version_of_the_format_has_files():
    manifests = [json.loads(ZipFile(folder / "lab.pukeko").read("pukeko.json")) for folder in FOLDERS]
    assert {manifest["version"] for manifest in manifests} == set(range(1, FORMAT_VERSION + 1))


@each_release
def test_a_workspace_opens(folder):
    saved, _ = read_workspace(folder / "lab.pukeko")
    (step,), (undone,) = saved.source.steps, saved.undone
    assert (step.name, undone.name, saved.source.data.class_attribute.name) == ("Discretize", "Remove", "windy")
    assert np.array_equal(step.before.columns, core.load("weather.numeric").columns)
    assert np.array_equal(apply_step(step.filter, step.before).after.columns, saved.source.data.columns)
    assert [run.request.test for run in saved.runs] == ["10 folds", "50% split", "new test set", "10 folds"]
    assert (saved.runs[0].note, saved.cover.title, saved.runs[-1].state) == ("A <b>note</b>", "Lab 1", RunState.FAILED)
    assert all(run.result.request is run.request for run in saved.runs[:-1])
    assert all(run.request.run().headline == run.outcome for run in saved.runs[:-1])


@each_release
def test_a_model_opens(folder):
    run = read_workspace(folder / "lab.pukeko")[0].runs[0]
    model = core.load_model(folder / "tree.model")
    assert str(model) in run.text
    assert model.predict(run.source.data) == run.request.scheme.fit(run.source.data).predict(run.source.data)


@each_release
def test_every_scheme_predicts_what_it_did(folder):
    runs = read_workspace(folder / "schemes.pukeko")[0].runs
    assert len(runs) > 40
    for run in runs:
        model, predictions = run.result.model, run.result.predictions
        assert str(model) in run.text
        assert np.allclose(model.distributions(predictions.data), predictions.distributions), run.request.scheme


@each_release
def test_the_results_of_the_other_tabs_open_and_can_be_written_up(folder):
    runs = read_workspace(folder / "tabs.pukeko")[0].runs
    assert {run.family.noun for run in runs} == {"clusterer", "associator", "attribute evaluator"}
    for run in runs:
        assert run.request.run().headline == run.outcome
        assert run.result.working()


@each_release
def test_a_workspaces_models_predict_raw_rows_through_its_steps(folder):
    run = read_workspace(folder / "lab.pukeko")[0].runs[0]
    predicted = core.predict(run.result, "weather.numeric").column("windy")
    assert np.array_equal(predicted, run.result.model.distributions(run.source.data).argmax(axis=1))


@pytest.mark.filterwarnings("ignore::UserWarning")
@pytest.mark.parametrize("folder", FOLDERS[1:], ids=lambda folder: folder.name)
def test_a_project_opens_and_its_model_takes_a_raw_file(folder):
    saved, _ = read_workspace(folder / "project.pukeko")
    (run,), (settings,) = saved.runs, saved.tabs.values()
    assert (run.name, saved.cover.plots[0].caption, saved.source.data.row_name(2)) == ("My tree", "Ages", "3")
    assert (settings.more.seed, settings.test_set.is_raw) == (7, True)
    predicted = core.predict(folder / "project.model", "shelter-test").column("Adopted")
    assert np.array_equal(predicted, run.result.predictions.predicted)


@pytest.mark.parametrize("folder", FOLDERS[1:], ids=lambda folder: folder.name)
def test_an_experiments_setup_opens(folder):
    setup, _ = read_setup(folder / "lab.experiment")
    assert (str(setup.schemes[0]), setup.design.split, setup.notes) == ("J48 -C 0.25 -M 5", 80, "Week 3")
    assert [each.data.class_attribute.name for each in setup.sources()[0]] == ["class", "Adopted"]
    assert setup.results_file == folder / "results.csv"


@pytest.mark.parametrize("folder", FOLDERS[1:], ids=lambda folder: folder.name)
def test_generated_data_keeps_its_generator(folder):
    source = read_workspace(folder / "tabs.pukeko")[0].source
    assert np.array_equal(core.generate(source.generator.line).columns, source.data.columns)


@pytest.mark.parametrize("name", ["schemes.pukeko", "tabs.pukeko"])
def test_a_fresh_process_finds_every_class(name):
    program = "import sys; from core.storage.files import read_workspace; read_workspace(sys.argv[1])"
    subprocess.run([sys.executable, "-c", program, FOLDERS[0] / name], check=True)
