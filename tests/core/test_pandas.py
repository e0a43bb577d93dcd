"""DataFrames in and out."""

import datetime
import decimal
import io

import numpy as np
import pandas as pd
import pukeko
import pytest

from core.experiments.executors import InThisProcess
from tests.support import stable_lines


def arrives(values, dtype=None):
    data = pukeko.from_pandas(pd.DataFrame({"a": pd.Series(values, dtype=dtype)}))
    (attribute,) = data.attributes
    return attribute.kind.value, attribute.labels, [attribute.text(value) for value in data.column(0)]


NUMBERS = ("numeric", (), ["3", "?", "1"])
TRUTHS = ("nominal", ("False", "True"), ["True", "?", "True"])
WORDS = ("nominal", ("z", "a"), ["z", "?", "a"])
DAY = ("date", (), ["2024-02-29", "?"])
SENTENCES = ["this one is far too long", None, "and so is the other one"]


@pytest.mark.parametrize(
    ("values", "dtype", "expected"),
    [
        *(([3, None, 1], dtype, NUMBERS) for dtype in ("Int64", "UInt8", "Float32", float, object, "Sparse[float]")),
        ([decimal.Decimal(3), pd.NA, decimal.Decimal(1)], object, NUMBERS),
        (["3s", None, "1s"], "timedelta64[ms]", NUMBERS),
        *(([True, None, True], dtype, TRUTHS) for dtype in ("boolean", object)),
        ([True, False], bool, ("nominal", ("False", "True"), ["True", "False"])),
        *((["z", None, "a"], dtype, WORDS) for dtype in (None, object, "string")),
        (["low", None], pd.CategoricalDtype(["mid", "low", "high"]), ("nominal", ("mid", "low", "high"), ["low", "?"])),
        ([2.0, np.nan, 0.5], "category", ("nominal", ("0.5", "2"), ["2", "?", "0.5"])),
        ([1, "1", "x"], object, ("nominal", ("1", "x"), ["1", "1", "x"])),
        (["2024-02-29", None], "datetime64[ns]", DAY),
        ([datetime.date(2024, 2, 29), None], object, DAY),
        (["2024-02-29", None], "period[D]", DAY),
        (["1500-01-02 03:04:05.678"], "datetime64[ms]", ("date", (), ["1500-01-02T03:04:05.678"])),
        ([pd.Timestamp("2024-01-01 13:30+13:00")], None, ("date", (), ["2024-01-01T00:30:00"])),
        (SENTENCES, None, ("string", (SENTENCES[0], SENTENCES[2]), [SENTENCES[0], "?", SENTENCES[2]])),
        ([None, None], object, ("numeric", (), ["?", "?"])),
        ([], float, ("numeric", (), [])),
    ],
)
def test_a_column_arrives_as_expected(values, dtype, expected):
    assert arrives(values, dtype) == expected


@pytest.mark.parametrize(
    ("frame", "cause"),
    [
        (pd.DataFrame(), "no columns"),
        (pd.DataFrame([[1, 2]], columns=[1, "1"]), "several columns named 1"),
        (pd.DataFrame({"a": [[1], [2]]}), "'a' has lists"),
        (pd.DataFrame({"a": [1j]}), "'a' has complex"),
        (pd.Series([1]), "must be a pandas DataFrame.*Series"),
        (np.ones((2, 2)), "must be a pandas DataFrame.*ndarray"),
    ],
)
def test_a_refusal_names_the_cause(frame, cause):
    with pytest.raises(pukeko.PukekoError, match=cause):
        pukeko.evaluate("ZeroR", frame)


def test_what_may_mislead_gets_a_warning_about_the_callers_line():
    for values, remark in ((["?", "1.5"], "na_values"), ([2**60], "rounded"), ([1, np.inf], "infinite")):
        with pytest.warns(UserWarning, match=remark) as caught:
            pukeko.summarize(pd.DataFrame({"a": values}), "a")
        assert caught[0].filename == __file__
    weighted = pukeko.from_pandas(pd.DataFrame({"a": [1, 2]}), weights=[0.5, 2])
    assert weighted.weights.tolist() == [0.5, 2]
    with pytest.warns(UserWarning, match="no row weights"):
        weighted.to_pandas()


@pytest.mark.parametrize("name", ["labor", "soybean", "cpu.with.vendor", "reviews", "weather.numeric"])
def test_a_table_comes_back_whole(name):
    data = pukeko.load(name).with_class(0)
    again = pukeko.from_pandas(data.to_pandas())
    assert (again.relation, again.class_index) == (data.relation, 0)
    assert [(each.name, each.kind, each.labels) for each in again.attributes] == [
        (each.name, each.kind, each.labels) for each in data.attributes
    ]
    assert np.array_equal(again.columns, data.columns, equal_nan=True)


def test_a_frame_comes_back_whole_and_neither_side_can_change_the_other():
    frame = pd.DataFrame(
        {
            "n": [1.5, np.nan],
            "b": [True, False],
            "gaps": pd.array([None, True], "boolean"),
            "c": pd.Categorical(["y", None], ["z", "y"]),
            "d": np.array(["2020-01-01T10:00", "NaT"], "datetime64[ms]"),
        },
        pd.Index(["A1", "B2"], name="point"),
    )
    data = pukeko.from_pandas(frame)
    pd.testing.assert_frame_equal(again := data.to_pandas(), frame)
    frame.loc["A1", "n"] = again.loc["A1", "n"] = 7
    assert data.column("n")[0] == 1.5


def test_every_function_takes_a_frame_as_it_takes_the_dataset(tmp_path):
    data = pukeko.load("weather.numeric")
    model, scale = pukeko.classifier("J48").fit(data), pukeko.data_filter("Normalize")
    quick = {"executor": InThisProcess(), "folds": 2}
    calls = [
        lambda each: pukeko.report(pukeko.evaluate("J48", each, pukeko.SuppliedTestSet(each))),
        lambda each: pukeko.report(pukeko.reevaluate(model, each)),
        lambda each: pukeko.report(pukeko.cluster("SimpleKMeans", each)),
        lambda each: pukeko.cluster("FarthestFirst", data).clusters(each),
        lambda each: pukeko.report(pukeko.select_attributes("InfoGain", "Ranker", each)),
        lambda each: pukeko.associate("FilteredAssociator -F unsupervised.attribute.Discretize", each).rules.columns,
        lambda each: pukeko.classifier("InputMappedClassifier -W J48").fit(each).predict(each),
        lambda each: pukeko.predict(model, each, keep=["outlook"]).columns,
        lambda each: (scale.apply(each).columns, scale.fit(each).apply(each).columns),
        lambda each: pukeko.data_filter("MultiFilter -F Normalize").fit(each).apply(each).columns,
        lambda each: pukeko.filter_working("Normalize", each),
        lambda each: (pukeko.summarize(each, 1).spread, pukeko.cross_table(each, 0).columns),
        lambda each: pukeko.compare(["OneR"], [each]).rows[0].figures,
        lambda each: pukeko.analyse(pukeko.experiment(["OneR", "J48"], [each], runs=2, **quick)).table().columns,
        lambda each: (pukeko.learning_curve("OneR", each, **quick), pukeko.sweep("IBk", each, "KNN", [1, 2], **quick)),
        lambda each: pukeko.choose_k("SimpleKMeans", each, [1, 2]),
        lambda each: (pukeko.save(each, tmp_path / "a.arff"), (tmp_path / "a.arff").read_text()),
        lambda each: pukeko.load(tmp_path / "a.arff", like=each).columns,
        lambda each: pukeko.plot(each, "box", x=1)._repr_html_(),
        lambda each: pukeko.save_boundary("OneR", each, 1, 2, tmp_path / "a.png"),
    ]
    for call in calls:
        assert stable_lines(str(call(data.to_pandas()))) == stable_lines(str(call(data)))


def test_a_test_frame_is_matched_by_name():
    model = pukeko.classifier("J48").fit(pukeko.load("weather.numeric"))
    test = pd.read_csv(io.StringIO("windy,humidity,outlook,temperature\nTRUE,70,rainy,60\nFALSE,,rainy,\n"))
    assert model.predict(test) == ["no", "yes"]
    assert pukeko.predict(model, test).to_pandas()["play"].tolist() == ["no", "yes"]
    with pytest.warns(UserWarning, match="'foggy' in 2 rows"):
        pukeko.predict(model, test.assign(outlook="foggy"))


def test_results_convert_back():
    result = pukeko.evaluate("J48", pukeko.load("iris"))
    predictions, matrix = result.predictions.to_pandas(), result.metrics.matrix_to_pandas()
    assert predictions["Row"].tolist() == list(range(1, 151))
    assert predictions["Fold"].dtype.kind == "i"
    assert matrix.to_numpy().tolist() == [[49, 1, 0], [0, 47, 3], [0, 2, 48]]
    assert matrix.to_dict() == pd.crosstab(predictions["Actual"], predictions["Predicted"]).to_dict()


def test_an_experiment_keeps_two_frames_apart_and_its_results_convert_both_ways():
    frames = [pd.DataFrame({"x": range(8), "y": list(labels)}) for labels in ("aaaabbbb", "abababab")]
    results = pukeko.experiment(["OneR -B 1", "ZeroR"], frames, folds=2, runs=2, executor=InThisProcess())
    frame = results.to_pandas()
    assert frame.groupby("Key_Dataset", observed=True).size().tolist() == [8, 8]
    assert str(pukeko.analyse(frame).table().columns) == str(pukeko.analyse(results).table().columns)


def test_short_texts_can_be_named_as_strings():
    frame = pd.DataFrame({"text": ["good film", "bad film"], "liked": [True, False]})
    words = pukeko.data_filter("StringToWordVector").apply(pukeko.from_pandas(frame, strings=["text"]))
    assert set(words.to_pandas().columns) == {"liked", "good", "bad", "film"}
    with pytest.raises(pukeko.PukekoError, match="Did you mean 'text'"):
        pukeko.from_pandas(frame, strings=["txt"])


def passengers():
    """Made up: the women survive. The index is shuffled, as after train_test_split."""
    sexes = ["male", "female", "male"] * 8
    frame = pd.DataFrame({"Name": [f"P{n}" for n in range(24)], "Sex": sexes, "Age": np.arange(24.0)})
    frame["Survived"] = (frame["Sex"] == "female").astype(int).astype("category")
    return frame.sample(frac=1, random_state=1)


@pytest.mark.parametrize(
    "index",
    [
        passengers().index,
        pd.RangeIndex(24),
        pd.Index([n // 2 for n in range(24)], name="pair"),
        pd.Index([f"row {n}" for n in range(24)]),
        pd.date_range("2024-01-01", periods=24, unit="ms"),
    ],
    ids=["shuffled", "plain", "repeated", "text", "dates"],
)
def test_what_has_a_row_for_each_row_keeps_the_index(index):
    whole = passengers().set_axis(index)
    frame = whole.drop(columns="Name")
    result = pukeko.evaluate("J48", frame)
    for answer in (
        pukeko.predict(result, frame),
        result.predictions,
        pukeko.data_filter("Normalize").apply(frame),
        pukeko.cluster("SimpleKMeans", whole, ignore=["Name"]).assignments,
    ):
        assert answer.to_pandas().index.equals(index)
        assert answer.to_pandas().index.name == index.name
    assert (pukeko.predict(result, frame).to_pandas()["Survived"] == frame["Survived"]).all()


def test_a_splits_predictions_line_up_with_the_rows_that_were_tested():
    for frame in (passengers(), passengers().reset_index(drop=True)):
        tested = pukeko.evaluate("ZeroR", frame, pukeko.PercentageSplit(50)).predictions.to_pandas()
        assert len(tested) == 12
        assert tested["Age"].equals(frame["Age"][tested.index])
        assert tested["Row"].tolist() == (frame.index.get_indexer(tested.index) + 1).tolist()


def test_starting_rows_are_positions_whatever_the_index():
    frame = passengers()[["Age"]].assign(same=1)
    found = (pukeko.cluster("SimpleKMeans -start-rows 1,2", each) for each in (frame, frame.reset_index(drop=True)))
    assert len({str(each.model) for each in found}) == 1


def test_labels_that_are_whole_numbers_come_back_and_may_be_given_as_numbers():
    result = pukeko.evaluate("J48", passengers().drop(columns="Name").rename(columns={"Age": "Row"}))
    assert len(result.predictions.to_pandas().query("Actual == 1")) == 8
    assert result.predictions.to_pandas().columns.is_unique
    assert result.metrics.matrix_to_pandas().loc[1, 1] == 8
    assert result.threshold_curve(1).roc_area == 1
    assert pukeko.plot(result, "roc", label=0).picture.curve.label == "0"


def test_later_rows_may_have_new_labels_and_other_columns():
    train, test = passengers()[:16], passengers()[16:]
    model = pukeko.classifier("J48").fit(train.drop(columns="Name"))
    assert model.predict(test) == test["Survived"].astype(str).tolist()
    with pytest.warns(UserWarning, match="'Sex' has 'other' in 8 rows"):
        assert model.predict(test.assign(Sex="other")) == ["0"] * 8
    with pytest.warns(UserWarning, match="'Name' has"):
        kept = pukeko.data_filter("Remove -R 1").fit(train).apply(test).to_pandas()
    assert kept["Age"].equals(test["Age"])
    clusters = pukeko.cluster("SimpleKMeans", train, ignore=["Name"])
    assert clusters.clusters(test).tolist() == clusters.clusters(test.drop(columns="Name")).tolist()
    with pytest.raises(pukeko.PukekoError, match="lacks 1 column that the model needs: Sex"):
        model.predict(test.drop(columns="Sex"))


@pytest.mark.parametrize("trained", [bool, int, "category"])
@pytest.mark.parametrize("given", [bool, int, float])
def test_booleans_and_zeros_and_ones_stand_for_each_other(trained, given):
    frame = pd.DataFrame({"a": [0, 1] * 4, "b": ["no", "yes"] * 4})
    model, test = pukeko.classifier("J48").fit(frame.astype({"a": trained})), frame.astype({"a": given})
    assert model.predict(test) == frame["b"].tolist()
    assert pukeko.reevaluate(model, test).metrics.accuracy == 100


def test_raw_rows_for_a_model_of_filtered_ones_get_a_warning(recwarn):
    iris = pukeko.load("iris").to_pandas()
    scaled = pukeko.data_filter("Standardize").apply(iris)
    model = pukeko.classifier("J48").fit(scaled)
    assert model.predict(scaled) == model.predict(scaled.to_pandas())
    assert not recwarn
    with pytest.warns(UserWarning, match="went through Standardize.*pukeko.predict"):
        model.predict(iris)


def test_a_class_that_came_with_the_frame_is_named_once_the_last_column_is_another():
    frame = pukeko.load("weather.nominal").with_class("windy").to_pandas()
    with pytest.warns(UserWarning, match=r"The class is 'windy'.*with_class\('outlook'\)"):
        assert pukeko.from_pandas(frame[["windy", "outlook"]]).class_attribute.name == "windy"


def test_raw_rows_that_cannot_fit_a_model_of_filtered_ones_are_refused():
    iris = pukeko.load("iris").to_pandas()
    model = pukeko.classifier("J48").fit(pukeko.data_filter("supervised.attribute.Discretize").apply(iris))
    with pytest.raises(pukeko.PukekoError, match="nominal in the training data but numeric"):
        model.predict(iris)


def test_a_table_with_new_rows_gets_a_new_index():
    assert pukeko.data_filter("SMOTE").apply(passengers()).to_pandas().index.equals(pd.RangeIndex(32))
