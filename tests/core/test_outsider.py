"""A scikit-learn estimator on Weka's folds."""

import numpy as np
import pandas as pd
import pukeko
import pytest
from sklearn.compose import make_column_selector, make_column_transformer
from sklearn.dummy import DummyClassifier
from sklearn.feature_extraction.text import CountVectorizer
from sklearn.linear_model import LinearRegression, LogisticRegression
from sklearn.naive_bayes import MultinomialNB
from sklearn.neighbors import KNeighborsClassifier
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import OneHotEncoder, StandardScaler
from sklearn.svm import LinearSVC
from sklearn.tree import DecisionTreeClassifier


def test_it_meets_wekas_folds_and_gets_wekas_report():
    iris, tree = pukeko.load("iris"), DecisionTreeClassifier(max_depth=2, random_state=0)
    result = pukeko.evaluate(tree, iris)
    assert not hasattr(tree, "tree_")
    ours, theirs = pukeko.evaluate("J48", iris).predictions.to_pandas(), result.predictions.to_pandas()
    assert ours["Fold"].equals(theirs["Fold"])
    frame = iris.to_pandas()
    for fold in (1, 10):
        train, test = frame[ours["Fold"] != fold], frame[ours["Fold"] == fold]
        expected = tree.fit(train.iloc[:, :4], train["class"]).predict(test.iloc[:, :4])
        assert theirs["Predicted"][test.index].tolist() == expected.tolist()
    report = pukeko.report(result)
    assert "sklearn.DecisionTreeClassifier max_depth=2 random_state=0" in report
    assert "=== Confusion Matrix ===" in report
    assert "Kappa" in pukeko.working(result)
    assert "Row 3" in pukeko.working(result, row=3)


def test_a_regressor_agrees_with_wekas_plain_least_squares():
    cpu = pukeko.load("cpu")
    theirs, ours = (pukeko.evaluate(each, cpu).metrics for each in (LinearRegression(), "LinearRegression -S 1 -C"))
    assert theirs.root_mean_squared_error == pytest.approx(ours.root_mean_squared_error)


@pytest.mark.parametrize("estimator", [make_pipeline(StandardScaler(), LogisticRegression()), DecisionTreeClassifier()])
def test_labels_are_coded_and_gaps_filled_for_it(estimator):
    assert pukeko.evaluate(estimator, pukeko.load("vote")).metrics.accuracy > 92


def test_probabilities_are_in_the_order_of_the_labels_even_if_one_is_never_seen():
    data = pukeko.load("glass")
    shares = pukeko.evaluate(DummyClassifier(), data, pukeko.TrainingSet()).predictions.distributions[0]
    assert np.allclose(shares * len(data), pukeko.summarize(data, -1).label_counts)
    assert set(pukeko.evaluate(LinearSVC(), pukeko.load("iris")).predictions.distributions.flat) == {0, 1}


def test_a_pipeline_that_picks_columns_gets_a_frame_and_words_stay_sparse():
    reviews = pukeko.load("reviews")
    picking = make_pipeline(make_column_transformer((CountVectorizer(), reviews.attributes[0].name)), MultinomialNB())
    words = pukeko.data_filter("StringToWordVector").apply(reviews)
    for estimator, data in ((picking, reviews), (MultinomialNB(), words)):
        assert pukeko.evaluate(estimator, data, pukeko.TrainingSet()).metrics.accuracy > 90


def test_an_experiment_in_other_processes_tells_two_settings_apart():
    schemes = ["IBk", KNeighborsClassifier(1), KNeighborsClassifier(50)]
    analysis = pukeko.analyse(pukeko.experiment(schemes, ["iris"], runs=2, executor=2))
    assert all(f"n_neighbors={k}" in str(analysis) for k in (1, 50))
    assert len(analysis.table()) == 3
    assert [row.result.metrics.accuracy > 85 for row in pukeko.compare(schemes, ["iris"]).rows] == [True] * 3


@pytest.mark.parametrize(
    ("estimator", "sample", "cause"),
    [
        (LinearRegression(), "iris", "LinearRegression needs a numeric class"),
        (LogisticRegression(), "reviews", "cannot use string attributes"),
        (StandardScaler(), "iris", "neither a classifier nor a regressor"),
        (LogisticRegression, "iris", r"Give an estimator: LogisticRegression\(\)"),
    ],
)
def test_refusals(estimator, sample, cause):
    with pytest.raises(pukeko.PukekoError, match=cause):
        pukeko.evaluate(estimator, pukeko.load(sample))


def test_its_model_is_not_put_in_a_model_file(tmp_path):
    with pytest.raises(pukeko.PukekoError, match="holds no code"):
        pukeko.save_model(pukeko.evaluate(DummyClassifier(), pukeko.load("iris")), tmp_path / "a.model")


TEXTS = pd.DataFrame({"text": ["good film", "bad film", "good plot", "bad plot"] * 5, "liked": [True, False] * 10})


def test_a_column_of_text_is_still_text_to_a_selector():
    encoder = make_column_transformer((OneHotEncoder(), make_column_selector(dtype_exclude="category")))
    assert pukeko.evaluate(make_pipeline(encoder, LogisticRegression()), TEXTS).metrics.accuracy == 100


def test_a_vectorizer_gets_the_texts():
    reader = make_pipeline(CountVectorizer(), MultinomialNB())
    assert pukeko.evaluate(reader, TEXTS).metrics.accuracy == 100
    assert pukeko.evaluate(reader, pukeko.load("reviews"), pukeko.TrainingSet()).metrics.accuracy > 90
    with pytest.raises(pukeko.PukekoError, match="one column of text"):
        pukeko.evaluate(reader, pukeko.load("iris"))


def test_a_sweep_says_that_it_takes_no_estimator():
    with pytest.raises(pukeko.PukekoError, match="validation_curve"):
        pukeko.sweep(DecisionTreeClassifier(), pukeko.load("iris"), "max_depth", [1, 2])
