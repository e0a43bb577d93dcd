"""The experiment engine and the analyses, against what Weka 3.9.7 gave on our samples."""

import os
import re
import shutil
import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from itertools import islice
from pathlib import Path

import numpy as np
import pytest
from scipy import stats

import core
from core.cli.main import main
from core.evaluation.t_test import PairedTest
from core.experiments import curves
from core.experiments.design import Design, Setup
from core.experiments.engine import Plan
from core.experiments.executors import Failure, InThisProcess, completed
from core.experiments.journal import journal_beside
from core.experiments.ranks import Ranks
from core.experiments.results_file import read_results
from core.extend import Classifier, DataError
from core.formats.files import locate
from core.results.source import Source
from core.storage.setups import read_setup, write_setup
from scripts.record_experiments import FOLDER, SETUPS
from tests.support import table

FOLDS = FOLDER / "folds.arff.gz"
UNSTEADY = re.compile("version_ID|[Tt]ime|Serialized")
HERE = InThisProcess()


def figures(results):
    """By column, those that do not depend on the machine."""
    return {
        each.name: results.column(each.name) if each.is_numeric else list(map(each.text, results.column(each.name)))
        for each in results.attributes
        if not UNSTEADY.search(each.name)
    }


def assert_same(results, expected):
    found, wanted = figures(results), figures(expected)
    assert list(found) == list(wanted)
    for name, values in wanted.items():
        assert found[name] == (
            values if isinstance(values, list) else pytest.approx(values, abs=1.1e-6, nan_ok=True)
        ), name


def body(text):
    """What follows the header."""
    return [line.rstrip() for line in text.rpartition("Date:")[2].splitlines()[1:] if line.strip()]


class Fussy(Classifier):
    """Fails on a table of over 100 rows."""

    full_name = "weka.classifiers.misc.Fussy"
    capabilities = core.classifier("ZeroR").capabilities

    def _learn(self, data):
        if len(data) > 100:
            raise DataError("Too many rows.")
        return core.classifier("ZeroR").fit(data)


@pytest.mark.parametrize("name", SETUPS)
def test_wekas_setup_gives_wekas_results(name, tmp_path):
    out = tmp_path / "results.arff"
    assert main(["experiment", "--setup", str(FOLDER / f"{name}.xml"), "--out", str(out), "--workers", "1"]) == 0
    assert_same(read_results(out), read_results(FOLDER / f"{name}.arff.gz"))
    assert not journal_beside(out).exists()


@pytest.mark.parametrize(
    ("name", "flags"),
    {
        "table": "--base 2",
        "deviations": "--std-devs",
        "summary": "--base summary",
        "ranking": "--base ranking",
        "latex": "--format latex",
    }.items(),
)
def test_wekas_results_give_wekas_analysis(name, flags, capsys):
    assert main(["analyse", str(FOLDS), "--significance", "0.3", *flags.split()]) == 0
    printed = body(capsys.readouterr().out)
    assert len(printed) > 6
    assert printed == body((FOLDER / f"{name}.txt").read_text(encoding="utf-8"))[-len(printed) :]


def test_the_results_do_not_depend_on_the_workers_or_the_format(tmp_path):
    setup = ["J48", "RandomTree", "NaiveBayes"], ["iris", "labor"]
    alone = core.experiment(*setup, folds=3, runs=3, executor=HERE)
    assert len(alone) == 54
    with ThreadPoolExecutor(2) as threads:
        for executor, name in ((3, "a.arff"), (threads, "a.csv")):
            assert_same(core.experiment(*setup, folds=3, runs=3, executor=executor, out=tmp_path / name), alone)


def test_a_stopped_experiment_goes_on_from_where_it_was(tmp_path):
    out = tmp_path / "results.arff"
    plan = Plan.of(Setup((core.classifier("J48"),), (locate("iris"),), Design(3, repetitions=5)))
    reports = plan.run(journal_beside(out), HERE)
    assert [each.done for each in islice(reports, 3)] == [0, 1, 2]
    reports.close()
    assert plan.save(journal_beside(out), out) == 6
    with pytest.warns(UserWarning, match="finished 2 of 5 runs"):
        resumed = core.experiment(["J48"], ["iris"], folds=3, runs=5, out=out, executor=HERE)
    assert_same(resumed, core.experiment(["J48"], ["iris"], folds=3, runs=5, executor=HERE))


def test_finished_runs_are_not_used_for_other_data_or_options(tmp_path):
    iris, journal = core.load("iris"), tmp_path / "journal"
    setup = Setup((core.classifier("OneR"),), (Source(Path("a.arff"), iris),), Design(2, repetitions=1))
    list(Plan.of(setup).run(journal, HERE))
    changed = [
        replace(setup, data=(Source(Path("a.arff"), iris.take(np.arange(149))),)),
        replace(setup, schemes=(core.classifier("OneR -B 2"),)),
        replace(setup, design=Design(3, repetitions=1)),
    ]
    assert [next(Plan.of(each).run(journal, HERE)).done for each in (setup, *changed)] == [1, 0, 0, 0]


def test_a_killed_command_goes_on_too(tmp_path, capsys):
    out = tmp_path / "results.arff"
    words = ["experiment", "--data", "glass", "--scheme", "J48", "--runs", "30", "--folds", "4", "--out", str(out)]
    plan = Plan.of(Setup((core.classifier("J48"),), (locate("glass"),), Design(4, repetitions=30)))
    with subprocess.Popen([sys.executable, "-m", "explorer", *words, "--workers", "1"]) as process:
        while not (journal_beside(out).exists() and plan.save(journal_beside(out), tmp_path / "peek.arff")):
            assert process.poll() is None
            time.sleep(0.02)
        process.kill()
    assert main(words) == 0
    assert "Going on from an earlier start" in capsys.readouterr().err
    assert len(read_results(out)) == 120


def test_a_failing_run_costs_only_its_own_rows():
    with pytest.warns(UserWarning, match="Fussy on iris, run .: Too many rows"):
        results = core.experiment([Fussy(), "OneR"], ["iris", "labor"], runs=2, executor=HERE)
    assert len(results) == 60
    assert "runs are lacking" in " ".join(core.analyse(results, base=2).analysis.remarks)


def test_an_unfit_pair_is_named_before_the_run_and_left_out():
    with pytest.warns(UserWarning, match="Not run on") as warned:
        results = core.experiment(["Id3"], ["weather.nominal", "iris", "cpu"], runs=1, executor=HERE)
    assert len(results) == 10
    assert ["iris" in str(warned[0].message), "is numeric" in str(warned[1].message)] == [True, True]


def square_or_die(number):
    return os._exit(1) if number == 3 else number**2


def test_a_worker_that_dies_costs_only_its_task():
    answers = dict(completed(square_or_die, range(9), 2))
    assert isinstance(answers.pop(3), Failure)
    assert answers == {number: number**2 for number in range(9) if number != 3}


def test_a_dask_cluster_that_loses_a_worker_gives_the_same_results(tmp_path):
    from distributed import Client, LocalCluster  # noqa: PLC0415 - slow to import

    schemes = core.classifier("J48"), core.classifier("NaiveBayes")
    plan = Plan.of(Setup(schemes, (locate("glass"),), Design(4, repetitions=12)))
    settings = {"n_workers": 2, "threads_per_worker": 1, "host": "127.0.0.1", "dashboard_address": None}
    with LocalCluster(**settings, local_directory=str(tmp_path)) as cluster, Client(cluster) as client:
        processes = list(client.run(os.getpid).values())
        for report in plan.run(tmp_path / "journal", client.get_executor(pure=False)):
            assert not report.error
            if report.done == 3:
                os.kill(processes[0], 9)
        words = ["--data", "iris", "--scheme", "OneR", "--runs", "2", "--out", str(tmp_path / "b.csv")]
        assert main(["experiment", *words, "--scheduler", cluster.scheduler_address]) == 0
        assert processes[0] not in client.run(os.getpid).values()
    plan.save(tmp_path / "journal", tmp_path / "a.arff")
    assert_same(read_results(tmp_path / "a.arff"), core.experiment(schemes, ["glass"], folds=4, runs=12, executor=HERE))
    assert len(read_results(tmp_path / "b.csv")) == 20


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        ("experiment --data iris --scheme J48 --out a.txt", "must end in .arff or .csv"),
        ("experiment --data mine.arff --scheme J48 --out mine.arff", "one of the data sets"),
        ("experiment --data iris --scheme J48 --out mine.arff", "holds no results"),
        ("experiment --data iris --scheme J48 --runs 0 --out a.arff", "runs"),
        ("experiment --data cpu --scheme J48 --out a.arff", "numeric"),
        ("analyse mine.arff", "no column Key_Dataset"),
        ("analyse folds.arff.gz --field Percent_corect", "Percent_correct"),
        ("analyse folds.arff.gz --base 7", "from 1 to 6"),
    ],
)
def test_a_refusal_names_its_cause_and_touches_no_file(words, cause, tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    shutil.copy(FOLDS, tmp_path)
    shutil.copy(locate("iris"), "mine.arff")
    assert main(words.split()) == 1
    assert cause in capsys.readouterr().err
    assert Path("mine.arff").read_bytes() == locate("iris").read_bytes()
    assert not list(tmp_path.glob("a.*"))


def test_the_plain_test_is_students_and_the_correction_weakens_it():
    first, second = np.random.default_rng(1).normal([[70], [71]], 3, (2, 40))
    plain, corrected = (PairedTest.of(first, second, overlap, 0.05) for overlap in (0, 1 / 9))
    assert (plain.t, plain.p) == pytest.approx(tuple(stats.ttest_rel(second, first)))
    assert corrected.t == pytest.approx(plain.t / np.sqrt(1 + 40 / 9))


def test_the_working_has_the_tests_own_figures():
    tested = core.analyse(FOLDS)
    test, working = tested.analysis.test(1, 1), tested.working(2, 2)
    for part in (f"{test.t:.4f}", f"{test.difference.mean:.4f}", "12 − 1 = 11", "Correction c", "J48 against OneR"):
        assert part in working


def test_friedmans_test_and_the_critical_difference():
    means = np.random.default_rng(2).random((12, 4))
    ranks = Ranks(list("abcd"), [], stats.rankdata(-means, axis=1), 0.05)
    assert (ranks.statistic, ranks.p) == pytest.approx(tuple(stats.friedmanchisquare(*means.T)))
    assert ranks.q == pytest.approx(stats.studentized_range.ppf(0.95, 4, np.inf) / np.sqrt(2))


@pytest.mark.parametrize("field", ["Percent_correct", "Percent_incorrect"])
def test_rank_1_is_the_best_whichever_way_the_field_runs(field):
    tested = core.analyse(FOLDS, field=field)
    accuracies = core.analyse(FOLDS).table().column("Mean").reshape(2, 6)
    assert Ranks.of(tested.analysis).table == pytest.approx(stats.rankdata(-accuracies.round(4), axis=1))


def test_users_text_stays_text_in_html_and_csv():
    data = replace(core.load("iris"), relation="=<b>x</b>")
    tested = core.analyse(core.experiment(["ZeroR", "OneR"], [data], runs=1, executor=HERE))
    assert "<b>x" not in tested.text("html")
    assert not re.search(r"^\"?=", tested.text("csv"), re.MULTILINE)


def test_a_setup_opens_in_another_folder(tmp_path):
    (tmp_path / "mine" / "data").mkdir(parents=True)
    own = Path(shutil.copy(locate("glass"), tmp_path / "mine" / "data" / "own.arff"))
    typed = Source(Path("typed.arff"), table("x real; c {a,b}", ["1,a", "2,b"]))
    setup = Setup((core.classifier("J48 -M 5"),), (own, locate("iris"), typed), Design(split=50.5), notes="Week 3")
    write_setup(setup, tmp_path / "mine" / "lab.experiment")
    (tmp_path / "mine").rename(tmp_path / "marker")
    opened, notes = read_setup(tmp_path / "marker" / "lab.experiment")
    assert (opened.schemes, opened.design, opened.notes, notes) == (setup.schemes, setup.design, "Week 3", ())
    assert opened.data[:2] == (tmp_path / "marker" / "data" / "own.arff", locate("iris"))
    assert len(opened.data[2].data) == 2


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b"\xac\xed\x00\x05", "save it as XML"),
        (b'<!DOCTYPE a [<!ENTITY x "y">]><a/>', "entities"),
        (b"<a>", "damaged"),
        ((FOLDER / "folds.xml").read_bytes().replace(b"CrossValidationResult", b"LearningRateResult"), "Advanced mode"),
    ],
    ids=["java", "entities", "broken", "advanced"],
)
def test_a_setup_that_cannot_be_opened_says_why(content, cause, tmp_path):
    (tmp_path / "setup.xml").write_bytes(content)
    with pytest.raises(DataError, match=cause):
        read_setup(tmp_path / "setup.xml")


def test_a_sweeps_points_are_the_means_of_the_experiments_folds():
    iris = core.load("iris")
    curve = core.sweep("IBk", iris, "KNN", [1, 15], runs=2, executor=HERE).table()
    means = core.analyse(core.experiment(["IBk", "IBk -K 15"], [iris], runs=2, executor=HERE)).table().column("Mean")
    assert curve.column("Tested") == pytest.approx(means)
    assert curve.column("Training")[0] == 100


def test_a_learning_curve_is_what_remove_percentage_gives():
    glass = core.load("glass")
    curve = core.learning_curve("J48", glass, [30, 100], executor=HERE).table()
    schemes = ['FilteredClassifier -F "RemovePercentage -P 70" -W J48', "J48"]
    means = core.analyse(core.experiment(schemes, [glass], runs=1, executor=HERE)).table().column("Mean")
    assert curve.column("Tested") == pytest.approx(means)


@pytest.mark.parametrize(
    ("text", "values"),
    [("1 to 4", [1, 2, 3, 4]), ("0.1 to 0.3 by 0.1", [0.1, 0.2, 0.3]), ("1, 10,100", [1, 10, 100]), ("2-3", [2, 3])],
)
def test_values_are_typed_in_the_usual_ways(text, values):
    assert curves.typed_values(text) == values


@pytest.mark.parametrize("line", ["J48", "SMO", "IBk", "Bagging", "MultilayerPerceptron"])
def test_the_suggested_values_of_every_option_can_be_swept(line):
    scheme = core.classifier(line)
    for name in curves.numeric_options(scheme):
        assert curves.typed_values(curves.usual_values(scheme, name)), name


def test_compare_says_whether_the_best_is_significantly_so():
    text = " ".join(str(core.compare(["ZeroR", "J48", "NaiveBayes"], ["iris"])).split())
    assert re.search(r"significantly better than ZeroR \(p < 0.001\), but is not significantly better than", text)
    assert "significantly" not in str(core.compare(["ZeroR", "J48"], ["iris"], core.PercentageSplit()))
