import gzip
import io
import json
import sys
import zipfile
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path

import numpy as np
import pytest
from hypothesis import given, settings, strategies as st

import core
from core.algorithms.classifiers.listings import CSV
from core.algorithms.classifiers.rules.zero_r import ZeroR, ZeroRModel
from core.contract import checks
from core.evaluation.steps import apply_step
from core.explain.classification import growth_of
from core.formats.cost_matrix import CostMatrix
from core.results.classify import TrainingRequest
from core.results.lab_report import save_web_page
from core.results.loaded import ReevaluationRequest
from core.results.reports.classifier_output import ReportOptions
from core.results.saved import Cover, SavedWorkspace
from core.results.source import Source
from core.scheme.kinds.filter import FittedFilter
from core.scheme.shapes.offering import shape_of
from core.scheme.shapes.tree import Tree
from core.storage import archive
from core.storage.faults import Damaged
from core.storage.files import read_model_as_run, read_workspace, reloaded, write_workspace
from core.storage.migrations import FORMAT_VERSION
from core.support.errors import DataError
from scripts.record_stored import STORED, finished

LAB, TREE = STORED / "v1" / "lab.pukeko", STORED / "v1" / "tree.model"


def members_of(path):
    with zipfile.ZipFile(path) as source:
        return {name: source.read(name) for name in source.namelist()}


def rewritten(source, target, changes):
    with zipfile.ZipFile(target, "w", zipfile.ZIP_DEFLATED) as copy:
        for name, content in (members_of(source) | changes).items():
            copy.writestr(name, content)
    return target


def edited(source, target, edit):
    edit(records := json.loads(members_of(source)["records.json"]))
    return rewritten(source, target, {"records.json": json.dumps(records)})


def first(records, name):
    return next(record for record in records if record.get("type") == name)


def npy(array):
    np.save(content := io.BytesIO(), array)
    return content.getvalue()


def workspace_of(line, data, **details):
    source = Source(Path("data.arff"), data)
    request = TrainingRequest(core.classifier(line), data, core.TrainingSet(), **details)
    return SavedWorkspace(source, runs=(finished(source, request),))


def test_a_script_saves_and_loads_a_model(tmp_path):
    iris, bayes, path = core.load("iris"), core.classifier("NaiveBayes"), tmp_path / "m.model"
    core.save_model(result := core.evaluate(bayes, iris), path)
    assert np.array_equal(core.load_model(path).distributions(iris), result.model.distributions(iris))
    core.save_model(bayes.fit(iris), path, classifier=bayes)
    assert core.load_model(path).classify(5, 3.4, 1.5, 0.2) == "Iris-setosa"
    with pytest.raises(core.PukekoError, match="which classifier made it"):
        core.save_model(bayes.fit(iris), path)


def test_tables_are_stored_once_and_sparse_stays_sparse(tmp_path):
    step = apply_step(core.data_filter("StringToWordVector"), core.load("reviews"))
    saved = workspace_of("IBk", step.after)
    write_workspace(saved, tmp_path / "one")
    write_workspace(replace(saved, runs=saved.runs + workspace_of("IBk", step.after).runs), tmp_path / "two")
    assert len(members_of(tmp_path / "one")) == len(members_of(tmp_path / "two"))
    back, _ = read_workspace(tmp_path / "two")
    assert back.runs[0] is not back.runs[1]
    assert back.source.data is back.runs[0].request.data is back.runs[1].result.evaluation.data
    assert (back.source.data.columns != step.after.columns).nnz == 0


def test_a_failed_save_leaves_the_old_file(tmp_path, monkeypatch):
    (path := tmp_path / "w.pukeko").write_text("old")
    monkeypatch.setattr(archive, "LARGEST_UNPACKED", 100)
    with pytest.raises(DataError, match="past Pukeko's limits"):
        write_workspace(workspace_of("ZeroR", core.load("iris")), path)
    assert [each.read_text() for each in tmp_path.iterdir()] == ["old"]


def test_options_that_name_files_are_left_blank(tmp_path):
    words, stops, listing = (tmp_path / name for name in ("words.txt", "stops.txt", "listing.csv"))
    stops.write_text("the\n")
    handler = f"WordsFromFile -stopwords {stops.as_posix()}"
    inner = rf"StringToWordVector -dictionary {words.as_posix()} -stopwords-handler \"{handler}\""
    report = ReportOptions(predictions=CSV(output_file=str(listing)))
    saved = workspace_of(f'FilteredClassifier -F "{inner}"', reviews := core.load("reviews"), report=report)
    write_workspace(saved, tmp_path / "w")
    words.unlink(), listing.unlink()
    back, (note,) = read_workspace(tmp_path / "w")
    run = back.runs[0]
    assert "left blank" in note
    assert run.result.model.predict(reviews) == saved.runs[0].result.model.predict(reviews)
    assert run.request.report.predictions.output_file == ""
    with pytest.raises(core.PukekoError, match="WordsFromFile has no file"):
        growth_of(run.result.evaluation)  # what clicking a node of the tree does
    assert sorted(each.name for each in tmp_path.iterdir()) == ["stops.txt", "w"]
    assert read_workspace(tmp_path / "w", keep_file_names=True)[0].runs[0].request.report == report


@pytest.mark.parametrize("name", ["this", "this:s", "os.system", "Dataset", "weka.filters.AllFilter", "scale"])
def test_a_file_chooses_only_among_the_declared_types(tmp_path, name):
    path = edited(TREE, tmp_path / "m", lambda records: first(records, "J48Model").update(type=name))
    with pytest.raises(DataError, match="does not know"):
        core.load_model(path)
    assert "this" not in sys.modules


def test_only_marked_functions_are_stored_or_called(tmp_path):
    iris = core.load("iris")
    with pytest.raises(Damaged, match="print is not marked @storable"):
        reloaded(FittedFilter(iris, partial(print), ""), FittedFilter)
    core.save_model(core.evaluate(core.classifier("FilteredClassifier"), iris), tmp_path / "m")

    def edit(records):
        next(each for each in records if "function" in each).update(function="write_text")

    with pytest.raises(DataError, match="uses 'write_text', which this Pukeko does not know"):
        core.load_model(edited(tmp_path / "m", tmp_path / "n", edit))


def test_a_later_field_takes_its_default_and_a_former_one_is_followed(tmp_path, monkeypatch):
    path = edited(TREE, tmp_path / "m", lambda records: first(records, "Tree")["fields"].pop("full_thresholds"))
    tree = shape_of(core.load_model(path), Tree)
    assert tree.full_thresholds is False
    path = edited(path, tmp_path / "n", lambda records: first(records, "Tree")["fields"].update(old=True, gone=1))
    with pytest.raises(DataError, match="the setting 'old' of Tree"):
        core.load_model(path)
    monkeypatch.setattr(type(tree), "former_fields", {"old": "full_thresholds", "gone": None}, raising=False)
    assert shape_of(core.load_model(path), Tree).full_thresholds is True


@dataclass(frozen=True, eq=False, repr=False)
class OddModel(ZeroRModel):
    extra: object


class Odd(ZeroR):
    def _learn(self, data):
        return OddModel(data.header(), super()._learn(data).prediction, io.BytesIO())


def test_a_model_that_cannot_be_stored_fails_the_contract_but_costs_only_itself(tmp_path):
    with pytest.raises(AssertionError, match="cannot be saved"):
        checks.survives_saving(Odd())
    saved = workspace_of("ZeroR", iris := core.load("iris"))
    run = saved.runs[0]
    odd = replace(run, result=replace(run.result, model=Odd().fit(iris)))
    (note,) = write_workspace(replace(saved, runs=(run, odd)), tmp_path / "w")
    good, plain = read_workspace(tmp_path / "w")[0].runs
    assert "Only the text" in note
    assert (plain.text, str(good.result.model)) == (run.text, str(run.result.model))


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (b"", "is empty"),
        (b"@relation x", "not a Pukeko model file"),
        (b"\xac\xed\x00\x05sr", "saved by Weka"),
        (gzip.compress(b"\xac\xed\x00\x05sr", mtime=0), "saved by Weka"),
        (TREE.read_bytes()[:-30], "is damaged"),
        (LAB.read_bytes(), "holds a workspace, not a model"),
    ],
    ids=range(6),
)
def test_other_files_are_named_for_what_they_are(tmp_path, content, message):
    (tmp_path / "m").write_bytes(content)
    with pytest.raises(DataError, match=message):
        core.load_model(tmp_path / "m")


@pytest.mark.parametrize(
    ("member", "content", "message"),
    [
        ("pukeko.json", json.dumps({"kind": "other", "version": FORMAT_VERSION + 1}), "saved by a newer Pukeko"),
        ("records.json", "[" * 100_000, "nested too deeply"),
        ("records.json", "[" * 200 + "]" * 200, "nested more than 100 deep"),
        ("records.json", json.dumps([[], *({"items": [{"ref": n}]} for n in range(99))]), "more than 100 deep"),
        ("records.json", json.dumps([[], *({"items": [{"ref": n}] * 9} for n in range(20))]), "000 parts"),
        ("records.json", '[{"items": [{"ref": 0}]}]', "does not come before it"),
        ("arrays/0.npy", npy(np.array([{}], dtype=object)), "something other than numbers"),
        ("arrays/0.npy", npy(np.zeros(3)), "do not fit together"),
    ],
    ids=range(8),
)
def test_a_bad_member_is_refused(tmp_path, member, content, message):
    with pytest.raises(DataError, match=message):
        core.load_model(rewritten(TREE, tmp_path / "m", {member: content}))


@pytest.mark.parametrize("limit", ["LARGEST_FILE", "LARGEST_UNPACKED", "LARGEST_RECORDS", "MOST_MEMBERS"])
def test_limits_are_checked_before_unpacking(monkeypatch, limit):
    monkeypatch.setattr(archive, limit, 3)
    monkeypatch.setattr(archive, "_array", None)
    with pytest.raises(DataError, match="past Pukeko's limits"):
        core.load_model(TREE)


def test_a_tree_that_loops_is_refused(tmp_path):
    number = first(json.loads(members_of(TREE)["records.json"]), "Splits")["fields"]["first_child"]["array"]
    loops = np.zeros_like(shape_of(core.load_model(TREE), Tree).splits.first_child)
    with pytest.raises(DataError, match="a tree do not fit"):
        core.load_model(rewritten(TREE, tmp_path / "m", {f"arrays/{number}.npy": npy(loops)}))


def opens_or_is_refused(path):
    try:
        saved, _ = read_workspace(path)
    except DataError as error:
        assert path.name in str(error)  # noqa: PT017
    else:
        assert all(run.title and run.text for run in saved.runs)


@settings(max_examples=150)
@given(st.lists(st.tuples(st.integers(0, LAB.stat().st_size - 1), st.integers(0, 255)), min_size=1, max_size=4))
def test_changed_bytes_never_raise_anything_else(tmp_path_factory, changes):
    content = bytearray(LAB.read_bytes())
    for place, value in changes:
        content[place] = value
    (path := tmp_path_factory.getbasetemp() / "bytes.pukeko").write_bytes(content)
    opens_or_is_refused(path)


def places(form):
    for key in form if isinstance(form, dict) else range(len(form)):
        yield form, key
        if isinstance(form[key], dict | list):
            yield from places(form[key])


_KEYS = st.sampled_from(["ref", "array", "member", "float", "path", "type", "items"])
_SCALARS = st.none() | st.booleans() | st.integers(-2, 60) | st.floats() | st.text(max_size=3)


@settings(max_examples=150)
@given(st.integers(0, 10_000), _SCALARS | st.lists(_SCALARS, max_size=2) | st.dictionaries(_KEYS, _SCALARS, max_size=1))
def test_changed_records_never_raise_anything_else(tmp_path_factory, number, nonsense):
    def edit(records):
        found = list(places(records))
        holder, key = found[number % len(found)]
        holder[key] = nonsense

    opens_or_is_refused(edited(LAB, tmp_path_factory.getbasetemp() / "records.pukeko", edit))


def test_import_settings_and_costs_come_back(tmp_path):
    report = ReportOptions(costs=CostMatrix.parse("[0 5; 1 0]"))
    saved = workspace_of("OneR", core.load("weather.nominal"), report=report)
    chosen = core.ImportSettings(separator=";", types={"windy": "nominal"})
    write_workspace(replace(saved, source=replace(saved.source, settings=chosen)), tmp_path / "w")
    back, _ = read_workspace(tmp_path / "w")
    assert (back.source.settings, back.runs[0].request.report) == (chosen, report)


def test_loaded_and_reevaluated_models_go_into_a_lab_report(tmp_path):
    core.save_model(core.evaluate(core.classifier("IBk"), cpu := core.load("cpu")), path := tmp_path / "m.model")
    loaded, _ = read_model_as_run(path)
    request, test = loaded.request, core.SuppliedTestSet(cpu)
    again = finished(
        loaded.source, ReevaluationRequest(request.scheme, request.data, request.model, path, test, ReportOptions())
    )
    tree, _ = read_model_as_run(TREE)
    save_web_page(([loaded, again, tree], Cover()), tmp_path / "r.html")
    page = (tmp_path / "r.html").read_text(encoding="utf-8")
    assert "The tree: " in page
    assert "Root mean squared error" in page
    assert "Relative absolute error" not in page
