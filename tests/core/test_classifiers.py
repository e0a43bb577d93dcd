"""What the recorded Weka output does not cover. Figures are Weka's unless a test works them out."""

import pickle

import numpy as np
import pytest
from hypothesis import given, strategies as st

import core
from core.algorithms.classifiers.lazy.ibk import IBk, IBkModel
from core.algorithms.distances import linear_search as search
from core.algorithms.distances.comparison import Labels, Numbers
from core.algorithms.distances.metrics import ChebyshevDistance, EuclideanDistance, ManhattanDistance
from core.support.errors import DataError
from tests.support import table


@pytest.mark.parametrize(
    ("scheme", "sample", "correct", "error", "roc_area"),
    [
        ("J48 -R", "iris", 142, 0.0532, 0.969),  # Weka 3.8: reduced-error pruning crashes in 3.9.7
        ("J48 -R", "labor", 47, 0.2463, 0.821),
        ("Id3", "contact-lenses", 17, 0.1944, 0.701),
        ("Prism", "contact-lenses", 13, 0.2333, 0.649),
        ("IB1", "labor", 47, 0.1754, 0.819),
        ("NaiveBayesSimple", "iris", 143, 0.0375, 0.994),
    ],
)
def test_cross_validated_figures(scheme, sample, correct, error, roc_area):
    metrics = core.evaluate(core.classifier(scheme), core.load(sample)).metrics
    assert metrics.correct == correct
    assert round(metrics.mean_absolute_error, 4) == error
    assert round(metrics.weighted_average(metrics.by_class.roc_area), 3) == roc_area


def test_prism_leaves_a_row_that_no_rule_covers_unclassified():
    result = core.evaluate(core.classifier("Prism"), core.load("contact-lenses"))
    assert result.metrics.unclassified == 4
    assert "If tear-prod-rate = reduced then none" in str(result.model)
    assert "UnClassified Instances                   4" in core.report(result)


def test_id3_refuses_a_missing_value_in_a_new_case():
    with pytest.raises(DataError, match="missing values, which occur in humidity"):
        core.classifier("Id3").fit(core.load("weather.nominal")).classify("sunny", "hot", None, "TRUE")


def test_naive_bayes_simple_says_which_curve_it_cannot_fit():
    with pytest.raises(DataError, match="'RI', which has fewer than two values for class 'vehic wind non-float'"):
        core.classifier("NaiveBayesSimple").fit(core.load("glass"))


def test_j48_shares_a_case_with_a_missing_value_among_the_branches():
    weather = core.load("weather.nominal")
    model = core.classifier("J48").fit(weather)
    # sunny (5/14) ends at "no"; overcast (4/14) and rainy (5/14) end at "yes"
    assert model.distributions(weather.with_rows([[None, "hot", "high", "FALSE", None]]))[0] == pytest.approx(
        [9 / 14, 5 / 14]
    )


@pytest.mark.parametrize("scheme", ["J48", "NaiveBayes"])
def test_a_weight_of_two_counts_as_two_rows(scheme):
    rows = [f"{x},{'ab'[x % 2]},{'pq'[x > 5 or x == 2]}" for x in range(12)]
    weighted, repeated = (
        table("x numeric; z {a,b}; y {p,q}", each) for each in ([f"{row},{{2}}" for row in rows], rows * 2)
    )
    assert str(core.classifier(scheme).fit(weighted)) == str(core.classifier(scheme).fit(repeated))


def test_a_tree_deeper_than_pythons_recursion_limit_grows_prints_predicts_and_pickles():
    data = table("x numeric; y {a,b}", [f"{x},{'ab'[x // 25 % 2]}" for x in range(25 * 1100)])
    model = pickle.loads(pickle.dumps(core.classifier("J48 -U -J").fit(data)))
    assert max(branch.depth for branch in model.tree.walk()) > 1000
    assert "Number of Leaves  : \t1100" in str(model)
    assert model.predict(data) == list(("a" * 25 + "b" * 25) * 550)


CELLS = st.sampled_from(["?", "0", "1", "2", "2.5", "-40", "1e6"])
ROWS = st.lists(st.tuples(CELLS, CELLS, st.sampled_from("?abc")), min_size=1, max_size=30)


@given(
    ROWS,
    ROWS,
    st.integers(1, 4),
    st.sampled_from([EuclideanDistance, ManhattanDistance, ChebyshevDistance]),
    st.booleans(),
)
def test_the_short_cut_finds_the_same_neighbours_as_measuring_every_pair(stored, queries, k, measure, raw):
    stored, queries = (
        table("u real; v real; w {a,b,c}; y {p}", [",".join(row) + ",p" for row in rows]) for rows in (stored, queries)
    )
    distance = measure(dont_normalize=raw)
    pairs = np.divmod(np.arange(len(queries) * len(stored)), len(stored))
    sums = np.zeros(len(pairs[0]))
    for index in (0, 1):
        column = Numbers(stored.column(index), queries.column(index), stored.column(index), not raw)
        sums = distance.add(sums, column.differences(*pairs))
    sums = distance.add(sums, Labels(stored.column(2), queries.column(2)).differences(*pairs)).reshape(len(queries), -1)
    expected = np.argwhere(sums <= np.sort(sums)[:, [min(k, len(stored)) - 1]]).tolist()

    finder = search.LinearNNSearch(distance_function=distance)
    model = IBkModel(stored.header(), stored, IBk(nearest_neighbour_search_algorithm=finder), k)
    batches = model.neighbours(queries, k)
    assert (
        sorted(pair for found in batches for pair in np.column_stack([found.queries, found.rows]).tolist()) == expected
    )


def test_ibk_gives_the_same_answers_in_small_batches(monkeypatch):
    labor, scheme = core.load("labor"), core.classifier("IBk -K 5 -X -I")
    whole = core.evaluate(scheme, labor).predictions.distributions
    monkeypatch.setattr(search, "_BATCH_PAIRS", 120)
    np.testing.assert_array_equal(core.evaluate(scheme, labor).predictions.distributions, whole)


def test_ibk_with_no_labelled_row_warns_as_weka_does():
    model = core.classifier("IBk").fit(table("x numeric; y {a,b}", ["1,?"]))
    assert str(model) == "Warning: no training instances - ZeroR model used."
