import numpy as np
import pytest

import core
from core.dataset.attribute import Attribute
from core.explain.classification import result_working
from core.explain.prediction import row_working
from tests.core.test_working import assert_sums_hold, awkward
from tests.support import squeezed, table


@pytest.mark.parametrize(("rows", "columns"), [(30, 3), (200, 70), (6000, 4), (400, 160)])
def test_without_selection_it_is_ordinary_least_squares(rows, columns):
    random = np.random.default_rng(1)
    values = random.normal(size=(columns + 1, rows))
    data = core.Dataset.from_columns("r", (Attribute(f"a{n}") for n in range(columns + 1)), values).with_class(-1)
    design = np.vstack([values[:-1], np.ones(rows)]).T
    expected = design @ np.linalg.lstsq(design, values[-1])[0]
    assert core.classifier("LinearRegression -S 1 -C").fit(data).predict(data) == pytest.approx(expected, abs=1e-7)


def test_a_prediction_term_by_term():
    result = core.evaluate(core.classifier("LinearRegression"), core.load("cpu"), core.TrainingSet())
    text = squeezed(core.working(result, case=[100, 2000, 8000, None, 1, 5]))
    assert "MYCT 0.0491 100 4.9" in text
    assert "CACH 0.6298 25.2057*" in text
    assert "Constant -56.0750" in text


@pytest.mark.parametrize("scheme", ["LinearRegression", "SimpleLinearRegression"])
def test_the_sums_of_its_working_hold(scheme):
    result = core.evaluate(core.classifier(scheme), awkward("cpu"))
    assert assert_sums_hold(result_working(result.model, result.tested)) >= 5
    assert sum(assert_sums_hold(row_working(result.model, result.tested, row)) for row in range(0, 200, 20)) >= 7


def test_refusals_name_the_cause():
    with pytest.raises(core.PukekoError, match="rows of weight 1"):
        core.classifier("LinearRegression -additional-stats").fit(awkward("cpu"))
    with pytest.raises(core.PukekoError, match="infinite"):
        core.classifier("LinearRegression").fit(table("x numeric; y numeric", ["1,2", "2,Infinity", "3,1"]))
    with pytest.raises(core.PukekoError, match="needs a numeric or date class"):
        core.classifier("LinearRegression").fit(core.load("iris"))
