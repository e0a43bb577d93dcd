import re

import numpy as np
import pytest

import core
from tests.support import squeezed, table

WEATHER, CPU = core.load("weather.numeric"), core.load("cpu")


def tree():
    return core.evaluate("J48", WEATHER)


def clusters(line="FarthestFirst"):
    return core.cluster(line, WEATHER)


def test_a_line_stands_for_a_classifier_or_a_filter(tmp_path):
    assert tree().metrics.accuracy == core.evaluate(core.classifier("J48"), WEATHER).metrics.accuracy
    line = "unsupervised.attribute.Discretize"
    assert core.filter_working(line, WEATHER) == core.filter_working(core.data_filter(line), WEATHER)
    core.save_model(tree().model, tmp_path / "m", classifier="J48")
    assert str(core.load_model(tmp_path / "m")) == str(tree().model)


def test_a_summary_has_the_figures_of_preprocess():
    summary = core.summarize(WEATHER, "temperature")
    assert (summary.missing, summary.distinct, summary.unique) == (0, 12, 10)
    assert (summary.spread.minimum, round(summary.spread.deviation, 3)) == (64, 6.572)
    assert core.summarize(WEATHER, "outlook").label_counts.tolist() == [5, 4, 5]


def test_a_reevaluation_has_a_working_as_any_result_has():
    again = core.reevaluate(tree().model, WEATHER)
    assert "Kappa" in core.working(again)
    assert "Predicted play: no" in core.working(again, row=1)
    assert "Predicted play: yes" in core.working(again, case=["overcast", 70, 70, "TRUE"])
    assert repr(again) == "<ClassifierResult: 100% correct>"


def test_the_working_takes_costs():
    assert "total cost" in squeezed(core.working(tree(), costs="[0 5; 1 0]")).lower()
    assert "cost" not in core.working(tree()).lower()


def test_two_tables_of_one_relation_are_two_data_sets():
    rows = core.compare(["ZeroR"], [WEATHER, WEATHER.take(np.arange(12))]).rows
    assert [(row.data, row.scheme, row.verdict) for row in rows] == [
        ("weather", "ZeroR", ""),
        ("weather (2)", "ZeroR", ""),
    ]


def test_attributes_can_be_selected_on_the_training_set():
    selection = core.select_attributes("InfoGain", "Ranker -N 1", WEATHER, core.TrainingSet())
    assert selection.selected == ["outlook"]


@pytest.mark.parametrize(
    ("source", "kind", "options", "shown"),
    [
        (lambda: WEATHER, "scatter", {"x": "humidity", "y": 1, "colour": "windy"}, "humidity temperature windy"),
        (lambda: WEATHER, "matrix", {}, "outlook play"),
        (lambda: WEATHER, "histogram", {}, "outlook humidity"),
        (lambda: WEATHER, "histogram", {"x": "windy"}, "windy TRUE"),
        (lambda: tree().model, "tree", {}, "outlook overcast"),
        (lambda: core.reevaluate(tree().model, WEATHER), "tree", {}, "outlook overcast"),
        (tree, "errors", {"x": "humidity"}, "humidity wrong"),
        (tree, "margins", {}, "Margin Cumulative"),
        (tree, "roc", {"label": "no"}, "False"),
        (tree, "precision-recall", {}, "Precision Recall"),
        (lambda: core.compare(["J48", "OneR"], [WEATHER]), "roc", {}, "J48 OneR False"),
        (lambda: core.compare(["J48", "OneR"], [WEATHER]), "precision-recall", {"label": "no"}, "OneR Recall"),
        (clusters, "assignments", {"y": "windy"}, "windy cluster1"),
        (lambda: clusters("HierarchicalClusterer"), "dendrogram", {}, "yes"),
    ],
)
def test_each_plot_is_saved(source, kind, options, shown, tmp_path):
    core.save_plot(source(), kind, tmp_path / "plot.svg", **options)
    image = (tmp_path / "plot.svg").read_text(encoding="utf-8")
    assert not [word for word in shown.split() if word not in image]


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (
            lambda: core.evaluate("J48", "iris"),
            "or a Dataset as pukeko.load gives, but it is of type str",
        ),
        (lambda: core.evaluate(WEATHER, "J48"), "'classifier' must be a classifier or its line"),
        (lambda: core.evaluate("J48", WEATHER, core.CrossValidation), "it is the class CrossValidation"),
        (lambda: core.evaluate("J48", WEATHER, core.ClassesToClusters()), "'mode' must be a classifier's test"),
        (lambda: core.compare(["J48"], [WEATHER], core.ClassesToClusters()), "'mode' must be a classifier's test"),
        (lambda: core.select_attributes("CFS", "BestFirst", WEATHER, core.PercentageSplit()), "'mode' must be"),
        (lambda: core.reevaluate(clusters().model, WEATHER), "'model' must be a classifier's model"),
        (lambda: core.save_model(WEATHER, "m"), "'source' must be a result of evaluate"),
        (lambda: core.save_model(tree(), "m", classifier="OneR"), "takes no 'classifier'"),
        (lambda: core.report(tree().model), "'result' must be what evaluate"),
        (lambda: core.report(clusters(), entropy=True), "takes no 'entropy'"),
        (lambda: core.working(clusters(), row=1), "takes no 'row'"),
        (lambda: core.working(tree(), row=1, case=[]), "takes no 'row'"),
        (lambda: core.working(tree(), costs="[0 1 1; 1 0 1; 1 1 0]"), "3"),
        (lambda: core.evaluate("ZeroR", CPU).metrics.accuracy, "Accuracy needs a nominal class"),
        (lambda: core.evaluate("ZeroR", CPU).metrics.kappa, "needs a nominal class, but 'class' is numeric"),
        (lambda: tree().metrics.correlation, "needs a numeric class, but 'play' is nominal"),
        (
            lambda: core.save_plot(WEATHER, "tree", "a.png"),
            "It has 'scatter', 'matrix', 'histogram', 'shares' and 'box'",
        ),
        (lambda: core.save_plot(tree(), "tree", "a.png", x=0), "The plot 'tree' takes no 'x'"),
        (lambda: core.save_plot(core.evaluate("OneR", WEATHER), "tree", "a.png"), "not a tree"),
        (lambda: core.save_plot(core.evaluate("ZeroR", CPU), "roc", "a.png"), "needs a nominal class"),
        (lambda: core.save_plot(core.reevaluate(tree().model, WEATHER.take([0])), "roc", "a.png"), "no curve"),
        (lambda: core.save_plot(core.compare(["OneR"], [WEATHER, "iris"]), "roc", "a.png"), "one data set"),
        (lambda: core.save_plot(core.load("vote"), "matrix", "a.png"), "room for 10 attributes"),
        (lambda: core.save_plot(table("a string", ["b"]), "histogram", "a.png", x=0), "has no histogram"),
        (lambda: core.save_plot(clusters(), "dendrogram", "a.png"), "Only HierarchicalClusterer"),
    ],
)
def test_a_call_that_makes_no_sense_is_refused(call, message, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    with pytest.raises(core.PukekoError, match=re.escape(message)):
        call()
    assert not list(tmp_path.iterdir())


def test_rows_are_taken_by_a_mask_as_by_their_positions():
    iris = core.load("iris")
    long = iris.column("petallength") > 6
    assert len(iris.take(long)) == 9
    assert iris.take(long).column(0).tolist() == iris.take(long.nonzero()[0]).column(0).tolist()


def test_a_clustering_places_the_rows_that_it_was_given():
    iris = core.load("iris")
    result = core.cluster("SimpleKMeans -N 3", iris, core.ClassesToClusters(), ignore=["sepalwidth"])
    assert result.clusters(iris).tolist() == result.assignments.class_values.tolist()
    with pytest.raises(core.PukekoError):
        result.clusters(core.load("labor"))
