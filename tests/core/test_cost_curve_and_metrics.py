import numpy as np
import pytest

import core
from core.explain.cost_curve import cost_lines, lower_envelope


def test_the_cost_lines_are_wekas():
    curve = core.evaluate("J48", core.load("weather.numeric")).threshold_curve("yes")
    assert cost_lines(curve) == pytest.approx(np.array([[1, 0], [0.6, 0], [0.6, 2 / 9], [0.2, 2 / 9], [0, 1]]))


@pytest.mark.parametrize("line", ["J48", "NaiveBayes", "ZeroR", "IBk"])
def test_the_envelope_is_the_lowest_line_everywhere(line):
    lines = cost_lines(core.evaluate(line, core.load("diabetes")).threshold_curve("tested_positive"))
    lowest, corners = lower_envelope(lines)
    x = np.linspace(0, 0.999, 500)
    heights = np.outer(lines[:, 0], 1 - x) + np.outer(lines[:, 1], x)
    in_charge = np.array(lowest)[corners.searchsorted(x, side="right") - 1]
    assert heights[in_charge, np.arange(len(x))] == pytest.approx(heights.min(axis=0))


def test_a_class_that_never_occurs_has_no_cost_curve(tmp_path):
    with pytest.raises(core.PukekoError, match="needs test rows"):
        core.save_plot(
            core.evaluate("ZeroR", core.load("glass")), "cost", tmp_path / "a.png", label="vehic wind non-float"
        )


def test_figures_are_toggled_by_name():
    result = core.evaluate("J48", core.load("iris"))
    text = core.report(result, toggle=" coverage,KAPPA, mcc, MAE,MAE")
    assert "Coverage of cases (0.95 level)          96.6667 %" in text
    assert [name in text for name in ("Kappa", "MCC", "Mean absolute", "region size")] == [False, False, True, False]
    with pytest.raises(core.PukekoError, match="Kappa"):
        core.report(result, toggle="kapa")
