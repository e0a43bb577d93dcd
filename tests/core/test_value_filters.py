"""What the recorded outputs in tests/recorded/value_filters do not show."""

import math
import pickle
import time
from dataclasses import replace

import numpy as np
import pytest

import core
from core.compat.dates import date_pattern
from core.dataset.attribute import Attribute
from core.dataset.table import Dataset, sparse_columns
from core.formats.arff_writer import row_lines
from core.scheme.kinds.filter import FittedFilter
from core.storage.files import reloaded
from tests.support import table


def mixed(*rows):
    rows = rows or ("1,a,2024-02-29,one,p", "?,?,?,?,?", "4,b,2024-03-04,two,q", "9,b,2024-03-05,one,q")
    return table("x numeric; n {a,b}; day date yyyy-MM-dd; note string; y {p,q}", rows).with_class(None)


def numbers(*values):
    return table("x numeric", [str(value) for value in values]).with_class(None)


def rows_after(configuration, data):
    return row_lines(core.data_filter(configuration).apply(data))


def later_rows(configuration, train, test):
    """With the filter as it comes back from a file."""
    return row_lines(reloaded(core.data_filter(configuration).fit(train), FittedFilter).apply(test))


def test_the_cleaner_applies_one_rule_and_then_rounds_halves_up():
    rules = "-min -3 -min-default 20 -max 10 -max-default NaN -closeto 5 -closeto-tolerance 1 -closeto-default 7"
    cleaned = rows_after(f"NumericCleaner {rules} -decimals 0", numbers(-4, 11, 5, 5.1, 6, -2.5, 2.5, -0.2, "?"))
    assert cleaned == ["20", "?", "5", "7", "6", "-2", "3", "0", "?"]


def test_a_cleaner_with_nan_or_infinity_equals_its_copies():
    cleaner = core.data_filter("NumericCleaner -min 1 -min-default nan -max Infinity")
    assert "-min-default NaN -max Infinity" in cleaner.command
    assert cleaner == pickle.loads(pickle.dumps(cleaner)) == replace(cleaner, min_default=math.nan)
    assert later_rows(cleaner.command, numbers(5), numbers(0, 2)) == ["?", "2"]


def test_an_undefined_or_infinite_result_is_missing():
    assert rows_after("NumericTransform -R 1 -M log", numbers(1, 0, -1)) == ["0", "?", "?"]


def test_each_type_gets_its_own_constant_in_later_data_too():
    fill = "ReplaceMissingWithUserConstant -N b -R 0.5 -D 1/2/2000 -F d/M/yyyy"
    test = mixed("?,?,?,?,?", "2,a,2001-01-01,new,p")
    assert later_rows(fill, mixed().with_class(-1), test) == ["0.5,b,2000-02-01,b,?", "2,a,2001-01-01,new,p"]
    assert rows_after(fill, mixed())[:2] == ["1,a,2024-02-29,one,p", "0.5,b,2000-02-01,b,b"]


def test_added_fields_may_be_strings_and_now_is_one_moment():
    before = time.time()
    fitted, first = core.data_filter("AddUserFields -A to@string@a@b.nz -A at@date@now").fit_and_apply(numbers(1))
    assert row_lines(first)[0].startswith("1,a@b.nz,")
    assert math.floor(before) <= first.column("at")[0] / 1000 <= time.time()
    assert fitted.apply(numbers(2)).column("at") == first.column("at")


@pytest.mark.parametrize(("pattern", "text"), [("EEE", "Sat"), ("u", "7"), ("yyyy-MM EEEE", "2024-02 Monday")])
def test_a_weekday_with_no_day_reads_back_as_itself(pattern, text):
    assert date_pattern(pattern).format(date_pattern(pattern).parse(text)) == text


def test_a_new_date_format_forgets_what_it_leaves_out():
    days = core.data_filter("ChangeDateFormat -C day -F yyyy-MM").apply(mixed()).column("day")
    assert days[0] < days[2] == days[3]
    assert np.isnan(days[1])


def test_later_data_is_a_series_of_its_own():
    assert later_rows("TimeSeriesDelta -R 1", numbers(1, 2), numbers(5, 7, 10)) == ["?", "2", "3"]
    assert later_rows("TimeSeriesTranslate -R 1 -I 1 -M", numbers(1, 2), numbers(5, 7, 10)) == ["7", "10"]
    assert later_rows("TimeSeriesTranslate -R 1 -I 9", numbers(1), numbers(5, 7)) == ["?", "?"]


def test_a_nominal_class_in_the_range_is_left_out_of_the_differences():
    iris = core.data_filter("FirstOrder -R first-last").apply(core.load("iris"))
    assert row_lines(iris)[0] == "-1.6,-2.1,-1.2,Iris-setosa"
    assert iris.class_attribute.name == "class"


def test_transposing_exchanges_the_weights_and_converts_nothing_later():
    data = table("name string; x numeric {4}; y numeric", ["one,1,2,{3}", "two,?,4"]).with_class(None)
    fitted, turned = core.data_filter("Transpose").fit_and_apply(data)
    assert [(each.name, each.weight) for each in turned.attributes] == [("Identifier", 1), ("one", 3), ("two", 1)]
    assert row_lines(turned) == ["x,1,?,{4}", "y,2,4"]
    with pytest.raises(core.PukekoError, match="cannot be converted alike"):
        fitted.apply(data)


def test_a_missing_string_has_no_zero_to_become():
    assert rows_after("NonSparseToSparse -M", mixed())[1] == "{3 ?}"


def test_a_test_removes_later_rows_only_if_asked():
    assert later_rows("SubsetByExpression -E ATT1>1", numbers(3), numbers(1, 2, "?")) == ["1", "2", "?"]
    assert later_rows("SubsetByExpression -E ATT1>1 -F", numbers(3), numbers(1, 2, "?")) == ["2"]
    assert rows_after("SubsetByExpression -E false", numbers(1, 2)) == []


def test_a_removed_label_is_missing_in_later_data():
    later = later_rows("RemoveFrequentValues -C n -N 1 -H", mixed(), mixed())
    assert [row.split(",")[1] for row in later] == ["?", "?", "b", "b"]


@pytest.mark.parametrize(("size", "kept"), [(0, []), (3, ["1", "2", "3"]), (50, ["1", "2", "3"])])
def test_a_reservoir_may_be_empty_or_hold_everything(size, kept):
    assert rows_after(f"ReservoirSample -Z {size}", numbers(1, 2, 3)) == kept


@pytest.mark.parametrize(
    "configuration",
    [
        "NumericCleaner -max 4 -max-default NaN",
        "NumericTransform -R 2-4 -M log",
        "ReplaceMissingWithUserConstant -N unknown -R -1",
        "AddUserFields -A site@nominal@north",
        "FirstOrder -R 2-4",
        "TimeSeriesDelta -R 2-3",
        "TimeSeriesTranslate -R 2,5",
        "NonSparseToSparse -M",
        "RemoveFrequentValues -C 5 -N 2 -H",
    ],
)
@pytest.mark.filterwarnings("ignore:.*counts as missing")
def test_a_saved_step_predicts_as_a_saved_filtered_classifier_does(configuration, tmp_path):
    labor = core.load("labor")
    train, test = labor.take(np.arange(40)), labor.take(np.arange(40, 57))
    inside = f'FilteredClassifier -F "{configuration}" -W NaiveBayes'
    core.save_model(core.evaluate(inside, train, core.TrainingSet()), tmp_path / "inside.model")
    filtered = core.data_filter(configuration).apply(train)
    core.save_model(core.evaluate("NaiveBayes", filtered, core.TrainingSet()), tmp_path / "step.model")
    expected = core.classifier(inside).fit(train).distributions(test)[:, -1]
    for name in ("inside.model", "step.model"):
        assert np.allclose(core.predict(tmp_path / name, test, probabilities=True).column(-1), expected)


def test_a_predicted_file_keeps_the_rows_that_a_lag_would_remove():
    weather = core.load("weather.numeric")
    lagged = core.data_filter("TimeSeriesTranslate -R 1 -M").apply(weather.with_class(None))
    model = core.classifier("J48").fit(lagged.with_class(-1))
    assert (len(lagged), len(core.predict(model, weather))) == (13, 14)


@pytest.mark.parametrize(
    ("configuration", "words"),
    [
        ("NumericCleaner -min low", "a number, or NaN"),
        ("NumericTransform -M round", "use rint"),
        ("NumericTransform -M sqr", "Did you mean 'sqrt'"),
        ("NumericTransform -C java.lang.System -M exit", "runs no Java"),
        ("ReplaceMissingWithUserConstant", "To fill in 'day', give a date"),
        ("ReplaceMissingWithUserConstant -A x -R none", "give a number .* not 'none'"),
        ("AddUserFields -A batch@integer@3", "a name, a type and a value"),
        ("AddUserFields -A batch@numeric@three", "a name, a type and a value"),
        ("AddUserFields -A x@numeric@3", "same name: x"),
        ("ChangeDateFormat", "'y' is nominal.* there is 'day'"),
        ("ChangeDateFormat -C 3 -F MM-dd", "02-29, which is then not a real date"),
        ("NumericToDate -F qq", "a pattern such as"),
        ("FirstOrder -R 1-3", "only numeric attributes, and so not n"),
        ("FirstOrder -R 1,last", "two attributes besides the class"),
        ("TimeSeriesTranslate -R 4", "only numeric or nominal attributes, and so not note"),
        ("TimeSeriesDelta -R 1 -M", "choose No class"),
        ("Transpose", "(?s)Choose No class.*Remove n, note and y"),
        ("RemoveFolds", "4 rows cannot fill 10 folds"),
        ("RemoveFrequentValues -C 1", "'x' is numeric"),
        ("SubsetByExpression -E ATT1+1", "must be true or false"),
        ("SubsetByExpression -E x>1", "write a1"),
        ("SubsetByExpression -E ATT1>", "expected a value"),
    ],
)
def test_a_refusal_names_the_cause(configuration, words):
    with pytest.raises(core.PukekoError, match=words):
        core.data_filter(configuration).apply(mixed().with_class(-1))


def test_repeated_names_cannot_be_transposed():
    with pytest.raises(core.PukekoError, match="a would name more than one"):
        rows_after("Transpose", table("n {a,b}; x numeric", ["a,1", "a,2"]).with_class(None))


@pytest.mark.parametrize("name", ["SparseToNonSparse", "Transpose"])
def test_sparse_data_that_would_fill_the_memory_is_refused(name):
    nowhere = np.empty(0, dtype=np.intp)
    zeros = sparse_columns(nowhere, nowhere, np.empty(0), (1000, 60_000))
    attributes = tuple(Attribute(f"word{number}") for number in range(1000))
    with pytest.raises(core.PukekoError, match="50,000,000"):
        core.data_filter(name).apply(Dataset("words", attributes, zeros, np.ones(60_000), np.ones(60_000, bool)))
