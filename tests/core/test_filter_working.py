import math

import numpy as np
import pytest

import core
from core.documents.blocks import Equation
from core.documents.maths import plain
from core.documents.text import document_text
from core.explain.hooks import model_working, whole_step_working
from tests.core.test_working import assert_sums_hold, awkward
from tests.support import squeezed, table

NUMERIC = [
    "Normalize",
    "Normalize -S 2 -T -1",
    "Center",
    "Standardize",
    "InterquartileRange -M",
    "ReplaceMissingValues",
]
BINARY = ["unsupervised.attribute.NominalToBinary", "supervised.attribute.NominalToBinary"]
PCA = "unsupervised.attribute.PrincipalComponents"
SHOP = table("size numeric; town {p,q,r}; price numeric", ["2,q,10", "4,p,30", "?,q,14", "9,?,50", "5,r,21"])
TEXTS = table("text string; class {x,y}", ["'fig fig plum',x", "'plum pear',x", "'plum lime',y", "'?',y"])


def worked(line, data):
    return squeezed(core.filter_working(core.data_filter(line), data))


def results(document):
    return {plain(each.name): float(plain(each.result)) for each in document if isinstance(each, Equation)}


@pytest.mark.parametrize("line", [*NUMERIC, PCA, f"{PCA} -C"])
def test_the_sums_hold_with_weights_and_missing_values(line):
    data = awkward("iris").take(np.arange(0, 150, 15))
    assert assert_sums_hold(whole_step_working(core.data_filter(line), data)) >= 1


@pytest.mark.parametrize("line", [*NUMERIC, *BINARY])
@pytest.mark.parametrize("rows", [[], ["?,?,?"], ["3,p,1"], ["3,p,1", "3,?,2", "?,q,?"]])
def test_tiny_tables_have_a_working(line, rows):
    text = worked(line, table("a numeric; b {p,q}; y numeric", rows))
    assert text
    assert "nan" not in text.lower()


@pytest.mark.parametrize(
    ("line", "expected"),
    [
        ("ReplaceMissingValues", "(2 + 4 + 9 + 5)/4 = 5"),
        ("ReplaceMissingValues", "4 ? q"),
        ("Normalize", f"(4 − 2)/(9 − 2) {2 / 7:.4f}"),
        ("Center", "9 − 5 4.0000"),
        ("Standardize", f"{4 / math.sqrt(26 / 3):.4f}"),
        (BINARY[0], "p 1 0 0 q 0 1 0 r 0 0 1"),
        (BINARY[1], "q 12 r 21 p 30"),
        (BINARY[1], "q 0 0 r 1 0 p 1 1"),
    ],
)
def test_figures_worked_out_by_hand(line, expected):
    assert expected in worked(line, SHOP)


def test_the_fences_and_the_rows_beyond_them():
    data = table("a numeric; class {x}", [f"{each},x" for each in (1, 2, 3, 4, 15, 90, 5, 6, 7, 8)])
    text = worked("InterquartileRange -O 1 -E 3", data)
    for expected in ("a: 1 outlier, 1 extreme value", "8 − 3 = 5", "8 + 1 × 5 = 13", "5 15 yes no 6 90 no yes"):
        assert expected in text


def test_tf_idf_and_no_dictionary_is_written(tmp_path):
    line = f"StringToWordVector -C -T -I -N 1 -dictionary {(tmp_path / 'words').as_posix()}"
    found = results(whole_step_working(core.data_filter(line), TEXTS))
    assert not list(tmp_path.iterdir())
    assert found["Value of fig"] == pytest.approx(math.log(3) * math.log(4), abs=1e-4)
    after = core.data_filter(line).apply(TEXTS)
    fig = [each.name for each in after.attributes].index("fig")
    assert found["Scaled value of fig"] == pytest.approx(after.column(fig)[0], abs=1e-4)


@pytest.mark.parametrize("line", [*NUMERIC, PCA, BINARY[0]])
def test_it_stays_short_on_large_data(line):
    assert len(core.filter_working(core.data_filter(line), awkward("credit-g")).splitlines()) < 500


def test_the_coefficients_of_linear_regression():
    rows = np.array([[1, 5, 3], [2, 3, 8], [4, 4, 9], [7, 1, 20], [8, 6, 14]])
    data = table("a numeric; b numeric; y numeric", [",".join(map(str, row)) for row in rows])
    document = model_working(core.classifier("LinearRegression -S 1 -C").fit(data), data)
    expected = np.linalg.lstsq(np.column_stack([rows[:, :2], np.ones(5)]), rows[:, 2])[0]
    assert list(results(document).values()) == pytest.approx(expected, abs=1e-4)
    assert assert_sums_hold(document) == 3


@pytest.mark.parametrize("options", ["", "-S 1 -C -R 5"])
def test_linear_regression_with_labels_weights_and_a_ridge(options):
    data = awkward("cpu")
    assert assert_sums_hold(model_working(core.classifier(f"LinearRegression {options}").fit(data), data)) >= 3
    model = core.classifier(f"LinearRegression {options}").fit(SHOP)
    assert "The terms" in document_text(model_working(model, model.header))
