"""BayesNet and the updateable forms of naive Bayes. Their figures are in tests/recorded/bayes."""

from dataclasses import replace

import numpy as np
import pytest

import core
from core.algorithms.classifiers.bayes.naive_bayes import NaiveBayes, fed_row_by_row
from core.algorithms.classifiers.bayes.net import BayesNet, searches
from core.algorithms.classifiers.bayes.running import running_predictions
from core.documents.text import document_text
from core.explain.prediction import case_working
from core.scheme.shapes.measures import Measures
from core.scheme.shapes.network import Network
from core.scheme.shapes.offering import shape_of
from core.scheme.shapes.tree import DotGraph
from core.support.errors import DataError, OptionError
from tests.core.test_working import assert_sums_hold
from tests.support import squeezed, table

NET = "weka.classifiers.bayes.net"


def fitted(options, sample="weather.nominal"):
    return core.classifier(f"BayesNet {options}").fit(core.load(sample))


def saved_network(folder, options, sample="weather.nominal"):
    path = folder / "network.xml"
    path.write_text(shape_of(fitted(options, sample), DotGraph).write(), encoding="utf-8")
    return str(path)


def test_the_chooser_gives_wekas_option_string():
    search, estimator = f"{NET}.search.local.K2 -- -P 1 -S BAYES", f"{NET}.estimate.SimpleEstimator -- -A 0.5"
    assert str(BayesNet.as_chosen()) == f"BayesNet -D -Q {search} -E {estimator}"


@pytest.mark.parametrize(
    "typed",
    [
        "-Q K2 -- -S MDL -E SimpleEstimator -- -A 0.1",
        "-E SimpleEstimator -- -A 0.1 -Q K2 -- -S MDL",
        '-Q "K2 -S MDL" -E "SimpleEstimator -A 0.1"',
    ],
)
def test_the_search_and_the_estimator_each_get_their_own_options(typed):
    assert str(core.classifier(f"Bagging -W BayesNet -- {typed}").classifier) == (
        f"BayesNet -Q {NET}.search.local.K2 -- -P 100000 -S MDL "
        f"-E {NET}.estimate.SimpleEstimator -- -A 0.10000000149011612"
    )


def test_the_network_has_each_nodes_table():
    model = fitted("-Q TAN")
    network = shape_of(model, Network)
    windy = network.names.index("windy")
    assert [network.names[each] for each in network.sources[network.targets == windy]] == ["play", "outlook"]
    found = network.table(windy)
    assert (found.title, found.headings) == ("P(windy | play, outlook)", ["play", "outlook", "TRUE", "FALSE"])
    assert (found.row_names[2], found.figures[2].tolist()) == (("yes", "rainy"), [0.125, 0.875])
    assert model.size() == "5 nodes, 7 arrows"


def test_without_smoothing_it_gives_the_textbooks_naive_bayes():
    document = case_working(fitted('-E "SimpleEstimator -A 0"'), None, ["sunny", "cool", "high", "TRUE"])
    text = squeezed(document_text(document))
    assert "P(outlook = sunny | play) 2/9 = 0.2222 3/5 = 0.6000" in text
    assert "= 0.7954" in text


@pytest.mark.parametrize("options", ["", "-Q TAN", '-Q "HillClimber -N -P 2"', '-E "SimpleEstimator -A 0"'])
def test_the_working_adds_up_with_ranges_and_missing_values(options):
    document = case_working(fitted(options, "iris"), None, [5.9, None, 4.8, 1.8])
    assert assert_sums_hold(document) > 2
    assert "petallength 4.8 '(4.75-inf)'" in squeezed(document_text(document))


def test_a_case_that_every_class_rules_out_has_no_answer():
    data = table("a {x,y,z}; class {p,q}", ["x,p", "y,q"]).with_class(-1)
    model = core.classifier('BayesNet -E "SimpleEstimator -A 0"').fit(data)
    assert model.classify("z") is None
    assert "Every score is 0" in document_text(case_working(model, None, ["z"]))


def test_a_random_order_is_repeatable_and_keeps_the_class_first():
    first, second, plain = (fitted(f'-Q "K2 -P 2 {flag}"', "vote") for flag in ("-R", "-R", ""))
    assert str(first) == str(second) != str(plain)
    assert "Class(2): \n" in str(first)


def test_it_is_compared_with_a_network_from_a_file(tmp_path):
    scheme = replace(
        core.classifier('BayesNet -Q "HillClimber -N -P 2"'), bif_file=saved_network(tmp_path, '-Q "K2 -P 2"')
    )
    model = scheme.fit(core.load("weather.nominal"))
    assert "Missing: 3 Extra: 0 Reversed: 2\n" in str(model)
    assert shape_of(model, Measures).figures["Divergence"] == pytest.approx(-0.13368878798385606)  # Weka's


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("</BIF>", "", "not a network in XML BIF"),
        ("]>", '<!ENTITY a "b">]>', "declares entities"),
        ("<GIVEN>play", "<GIVEN>game", "one that is not declared"),
        ("<TABLE>\n", "<TABLE>\n1 ", "'outlook' has 7 numbers, and needs 6"),
        ("windy", "breezy", "Only one of BIFFile .* has 'breezy'"),
    ],
)
def test_a_faulty_network_file_is_explained(tmp_path, old, new, message):
    path = tmp_path / "faulty.xml"
    path.write_text(shape_of(fitted(""), DotGraph).write().replace(old, new), encoding="utf-8")
    with pytest.raises(DataError, match=message):
        BayesNet(bif_file=str(path)).fit(core.load("weather.nominal"))


def test_a_network_file_with_other_ranges_is_explained(tmp_path):
    with pytest.raises(DataError, match=r"'temperature' has 3 values .* but 1 in the data"):
        BayesNet(bif_file=saved_network(tmp_path, "")).fit(core.load("weather.numeric"))


def test_tables_and_searches_that_are_too_large_are_refused(monkeypatch):
    labels = "{" + ",".join(f"n{each}" for each in range(3000)) + "}"
    data = table(f"first {labels}; second {labels}; class {{p,q}}", ["n1,n2,p", "n2,n1,q"]).with_class(-1)
    with pytest.raises(DataError, match="the table of 'first' would have 18,000,000 cells"):
        core.classifier("BayesNet -Q TAN").fit(data)
    monkeypatch.setattr(searches, "_MOST_PAIRED", 4)
    with pytest.raises(DataError, match="HillClimber scores every pair of attributes"):
        fitted("-Q HillClimber")


def test_an_attribute_with_no_labels_is_refused():
    with pytest.raises(DataError, match="no labels: blank"):
        BayesNet().fit(table("blank {}; class {p,q}", ["?,p"]).with_class(-1))


def test_the_updateable_form_cannot_discretize():
    with pytest.raises(OptionError, match="needs all the rows at once"):
        core.classifier("NaiveBayesUpdateable -D")


@pytest.mark.parametrize("name", ["NaiveBayes", "NaiveBayesMultinomial"])
def test_given_all_rows_at_once_an_updateable_form_predicts_as_the_plain_one(name):
    data = core.load("iris")
    plain, updateable = (core.classifier(each).fit(data) for each in (name, f"{name}Updateable"))
    assert np.array_equal(plain.distributions(data), updateable.distributions(data))
    assert assert_sums_hold(case_working(updateable, None, [5.9, 3, 4.8, 1.8]))


def test_running_predictions_are_those_of_a_model_of_the_earlier_rows():
    data = core.load("labor")
    data = replace(data, weights=1 + np.arange(len(data)) % 3 / 2)
    models = (fed_row_by_row(NaiveBayes(), data.take(np.arange(row))) for row in range(len(data)))
    expected = [model.distributions(data.take([row])).argmax() for row, model in enumerate(models)]
    assert running_predictions(data).tolist() == expected
