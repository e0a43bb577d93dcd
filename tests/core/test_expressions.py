"""The language of AddExpression and MathExpression."""

import math
import pickle

import numpy as np
import pytest
from hypothesis import given, strategies as st

from core.algorithms.filters.expression_syntax import NESTING_LIMIT, parse_expression
from core.algorithms.filters.expression_values import evaluate
from core.algorithms.filters.unsupervised.attribute.expressions import AddExpression, MathExpression
from core.support.errors import OptionError
from tests.support import table

GAP = math.nan
DATA = table("size numeric; sky {sunny,rainy}; y numeric", ["4,sunny,1", "?,rainy,2", "-1,?,3"])


def values(text):
    return evaluate(parse_expression(text), DATA)


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("1 + 2 * 3", 7),
        ("8 - 2 - 1", 5),
        ("8 / 2 / 2", 2),
        ("-2^2", -4),
        ("2^3^2", 512),
        ("2^-1", 0.5),
        ("pow(2, 3) + abs(-1) + sqrt(4) + log(exp(1))", 12),
        ("rint(2.5) + rint(3.5) + floor(-0.5) + ceil(0.5)", 6),
        ("ifelse(true or false and false, 1, 0)", 1),
        ("ifelse(!(1 >= 2) & 1 = 1, 1, 0)", 1),
        ("""ifelse('a' + "b" is 'ab', 1, 0)""", 1),
        ("1 / 0", math.inf),
        ("log(-1)", GAP),
        ("1 ^ (1 / 0)", GAP),
    ],
)
def test_constants_give_every_row_the_same(text, expected):
    np.testing.assert_equal(values(text), [expected] * 3)


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("a1 + A1 + ATT1 + CLASS", [13, GAP, 0]),
        ("a1 ^ 0", [1, GAP, 1]),
        ("ifelse(a1 > 0, 1, 0)", [1, GAP, 0]),
        ("ifelse(ismissing(a1), 7, a1)", [4, 7, -1]),
        ("ifelse(a3 = 2 or a1 > 0, 1, 0)", [1, 1, 0]),
        ("ifelse(a3 = 1 and a1 > 0, 1, 0)", [1, 0, 0]),
        ("ifelse(a2 is 'sunny', 1, 0)", [1, 0, GAP]),
        ("ifelse(a2 regexp 'r.*', 1, 0)", [0, 1, GAP]),
        ("ifelse(a2 regexp 'sun', 1, 0)", [0, 0, GAP]),
    ],
)
def test_a_result_is_missing_only_where_a_missing_value_was_needed(text, expected):
    np.testing.assert_equal(values(text), expected)


@pytest.mark.parametrize(
    ("text", "advice"),
    [
        ("", "found the end"),
        ("(a1", "closing bracket"),
        ("a1 == 2", "Write = to compare"),
        ("a1 ** 2", r"Write \^"),
        (".5", "starts with a digit"),
        ("1e3", "found e3"),
        ("a2 is 'sunny", "never closed"),
        ("a4", "has 3 attributes"),
        ("size", "write a1"),
        ("sqr(a1)", "sqrt"),
        ("pow(a1)", "needs a number and a number"),
        ("a2 + 1", "Nominal attributes are texts"),
        ("a1 > 0", "must be a number"),
        ("ifelse(ismissing(1), 1, 0)", "takes one attribute"),
        ("ifelse(a2 regexp '(', 1, 0)", "is not a regular expression"),
        ("__import__('os')", "no function __import__"),
    ],
)
def test_a_fault_is_explained(text, advice):
    with pytest.raises(OptionError, match=advice):
        values(text)


def test_a_fault_is_marked_as_soon_as_the_option_is_set():
    with pytest.raises(OptionError) as error:
        AddExpression(expression="a1 + * 2")
    assert str(error.value).splitlines()[1:] == ["    a1 + »*« 2"]


@pytest.mark.parametrize(("opening", "closing"), [("(", ")"), ("abs(", ")"), ("-", ""), ("1^", "")])
def test_nesting_works_up_to_the_limit_and_is_refused_past_it(opening, closing):
    assert values(opening * NESTING_LIMIT + "1" + closing * NESTING_LIMIT).tolist() == [1, 1, 1]
    for depth in (NESTING_LIMIT + 1, 5000):
        with pytest.raises(OptionError, match=f"nested more than {NESTING_LIMIT} deep"):
            parse_expression(opening * depth + "1" + closing * depth)


def test_a_long_sum_is_not_nesting():
    fitted = pickle.loads(pickle.dumps(AddExpression(expression="+".join(["a3"] * 2000), name="sum").fit(DATA)))
    assert fitted.apply(DATA).column("sum").tolist() == [2000, 4000, 6000]


@given(st.lists(st.sampled_from(["a1", "a2", "'x'", *"2(),+-^<=", "is", "and", "not", "abs", "ifelse", "ismissing"])))
def test_any_words_give_numbers_or_an_explanation(words):
    try:
        outcome = len(values(" ".join(words)))
    except OptionError as error:
        outcome = str(error)
    assert outcome == len(DATA) or outcome.startswith("In the expression, at character")


def test_math_expression_uses_the_training_datas_figures_and_drops_infinity():
    fitted = MathExpression(expression="(MAX + COUNT) / A").fit(DATA)
    later = fitted.apply(table("size numeric; sky {sunny,rainy}; y numeric", ["12,sunny,5", "0,sunny,5"]))
    np.testing.assert_equal(later.column("size"), [0.5, GAP])
    assert later.column("y").tolist() == [5, 5]
