"""Pukeko's schemes inside scikit-learn."""

import pickle

import numpy as np
import pandas as pd
import pukeko
import pytest
from pukeko.estimators import Classifier, Clusterer, Regressor, Sampler, Transformer, expected_failed_checks
from sklearn.base import clone
from sklearn.ensemble import AdaBoostClassifier
from sklearn.feature_extraction.text import CountVectorizer
from sklearn.model_selection import GridSearchCV, cross_val_score
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler
from sklearn.utils.estimator_checks import check_estimator


def parts(name):
    frame = pukeko.load(name).to_pandas()
    return frame.iloc[:, :-1], frame.iloc[:, -1]


CHECKED = [
    *map(Classifier, ["J48", "JRip", "PART", "NaiveBayes", "IBk -K 3", "Id3", "SGD -E 20", "Bagging -I 3"]),
    *map(Classifier, ["ClassificationViaRegression", "UserClassifier"]),
    *map(Regressor, ["M5P", "LinearRegression"]),
    *map(Transformer, ["Normalize", "supervised.attribute.Discretize", "PrincipalComponents"]),
    *map(Clusterer, ["SimpleKMeans", "HierarchicalClusterer"]),
    Sampler("SMOTE"),
]


@pytest.mark.filterwarnings("ignore")
@pytest.mark.parametrize("estimator", CHECKED, ids=repr)
def test_scikit_learns_own_checks(estimator):
    outcomes = check_estimator(estimator, expected_failed_checks=expected_failed_checks(estimator), on_skip=None)
    assert sum(each["status"] == "passed" for each in outcomes) > 35


@pytest.mark.parametrize(("line", "name"), [("J48", "labor"), ("JRip", "credit-g"), ("NaiveBayes", "glass")])
def test_it_is_pukekos_model_with_wekas_answers(line, name):
    (inputs, target), data = parts(name), pukeko.load(name)
    fitted, model = Classifier(line).fit(inputs, target), pukeko.classifier(line).fit(data)
    assert str(fitted.model_) == str(model)
    assert pickle.loads(pickle.dumps(fitted)).predict(inputs).tolist() == model.predict(data)
    places = [data.class_attribute.labels.index(each) for each in fitted.classes_]
    expected = model.distributions(data)[:, places]
    assert np.allclose(fitted.predict_proba(inputs), expected / expected.sum(axis=1, keepdims=True))


def test_a_regressor_and_a_clusterer_too():
    inputs, target = parts("cpu.with.vendor")
    assert str(Regressor("M5P").fit(inputs, target).model_) == str(
        pukeko.classifier("M5P").fit(pukeko.load("cpu.with.vendor"))
    )
    clusters = Clusterer("SimpleKMeans", numClusters=3).fit_predict(parts("iris")[0])
    assert np.bincount(clusters).tolist() == [61, 50, 39]


def test_a_grid_over_wekas_names_within_a_pipeline():
    pipeline = make_pipeline(Transformer("Normalize"), Classifier("AdaBoostM1 -I 2"))
    grid = {"classifier__classifier": ["J48"], "classifier__classifier__minNumObj": np.array([2, 90])}
    search = GridSearchCV(pipeline, grid, cv=3).fit(*parts("iris"))
    assert search.best_params_["classifier__classifier__minNumObj"] == 2
    assert search.cv_results_["mean_test_score"].round(1).tolist() == [pytest.approx(0.95, abs=0.06), 0.3]


def test_parameters():
    tree = Classifier("J48 -M 5", confidenceFactor=0.1)
    assert clone(tree).get_params(deep=False) == {"scheme": "J48 -M 5", "confidenceFactor": 0.1}
    assert tree.get_params().items() >= {"minNumObj": 5, "confidenceFactor": 0.1, "unpruned": False}.items()
    neighbours = Classifier("IBk -I")
    assert Classifier(**neighbours.get_params())._configured() == pukeko.classifier("IBk -I")
    for options, cause in (({"minNumObjs": 1}, "Did you mean 'minNumObj'"), ({"minNumObj": -1}, "0 or more")):
        with pytest.raises(ValueError, match=cause):
            Classifier("J48", **options).fit(*parts("iris"))


def test_a_label_that_a_fold_lacks_is_no_obstacle():
    inputs, target = parts("cpu.with.vendor")
    assert cross_val_score(Regressor("M5P"), inputs.astype({"vendor": str}), target, cv=3).min() > 0.3


def test_it_works_beside_scikit_learns_own_steps():
    inputs, target = parts("iris")
    assert cross_val_score(make_pipeline(StandardScaler(), Classifier("IBk")), inputs, target.cat.codes).mean() > 0.9
    texts, liked = parts("reviews")
    for words in (CountVectorizer(), Transformer("StringToWordVector")):
        pipeline = make_pipeline(words, Classifier("NaiveBayesMultinomial")).fit(texts.iloc[:, 0], liked)
        assert pipeline.score(texts.iloc[:, 0].tolist(), liked) > 0.9


def test_a_frame_stays_a_frame_and_an_array_gets_codes():
    inputs, target = parts("iris")
    ranges = Transformer("supervised.attribute.Discretize").fit(inputs, target)
    made = ranges.transform(inputs[::-50])
    assert made.index.tolist() == [149, 99, 49]
    assert made["petalwidth"].tolist() == ["'(1.75-inf)'", "'(0.8-1.75]'", "'(-inf-0.8]'"]
    assert ranges.fit_transform(inputs.to_numpy(), target)[::-50, 3].tolist() == [2, 1, 0]


def test_a_filter_of_rows_is_a_sampler():
    inputs, target = parts("diabetes")
    more, labels = Sampler("SMOTE").fit_resample(inputs, target)
    assert (len(more), labels.value_counts().to_dict()) == (1036, {"tested_negative": 500, "tested_positive": 536})
    assert cross_val_score(Classifier("FilteredClassifier -F SMOTE -W OneR"), inputs, target).mean() > 0.55
    with pytest.raises(ValueError, match="Use Sampler"):
        Transformer("SMOTE").fit(inputs, target)
    with pytest.raises(ValueError, match="y has missing values"):
        Classifier("J48").fit(inputs, target.where(pd.Series(range(768)) > 0))


def test_an_option_is_an_attribute_too():
    tree = Classifier("J48")
    tree.minNumObj = 60
    assert (tree.minNumObj, tree.confidenceFactor, clone(tree).get_params()["minNumObj"]) == (60, 0.25, 60)
    assert tree.fit(*parts("iris")).score(*parts("iris")) < 0.7


def test_weights_that_are_shares_count_as_all_the_rows():
    boosted = AdaBoostClassifier(Classifier("J48"), n_estimators=5, random_state=0).fit(*parts("iris"))
    assert boosted.score(*parts("iris")) == 1


def test_dummies_may_be_booleans_or_numbers_and_a_lost_column_gets_a_warning():
    votes, party = parts("vote")
    tree = Classifier("J48").fit(dummies := pd.get_dummies(votes), party)
    assert (tree.predict(dummies.astype(float)) == tree.predict(dummies)).all()
    with pytest.warns(UserWarning, match="'crime' has 'Y'"):
        Classifier("J48").fit(votes, party).predict(votes.assign(crime="Y"))


def test_the_wrong_kind_of_estimator_points_to_the_other():
    with pytest.raises(ValueError, match=r"LinearRegression predicts only numbers.*Use Regressor"):
        Classifier("LinearRegression").fit(*parts("iris"))
    with pytest.raises(ValueError, match="Use Classifier"):
        Regressor("J48").fit(*parts("cpu"))


def test_a_samplers_rows_and_classes_have_one_index():
    rows, classes = (each[::-1] for each in parts("iris"))
    rows, classes = Sampler("supervised.instance.Resample").fit_resample(rows, classes)
    assert rows.index.equals(classes.index)
