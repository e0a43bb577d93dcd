import numpy as np
import pytest

import core
from core.evaluation.cost_benefit import CostBenefit, Scale
from core.formats.cost_matrix import CostMatrix, read_costs
from tests.support import HIKES, squeezed


def test_the_total_and_average_are_wekas(tmp_path):
    (path := tmp_path / "a.cost").write_text("% rows, columns\r\n2 2\r\n\r\n0 5\r\n1.5\t0 % a false alarm\r\n")
    result = core.evaluate(core.classifier("J48"), core.load("weather.nominal"))
    text = core.report(result, costs=str(path))
    assert "Total Cost 24.5 Average Cost 1.75 Mean absolute error" in squeezed(text)
    assert "Evaluation cost matrix:\n 0    5   \n 1.5  0   \n" in text
    assert core.report(result, costs="[0 5; 1.5 0]") == text


def test_an_unclassified_row_costs_the_most_that_its_class_can(tmp_path):
    (path := tmp_path / "hikes.arff").write_text(HIKES)
    data = core.load(path)
    test = core.SuppliedTestSet(data.with_rows([["forest", "no", "spring", "Abandoned"]]))
    assert core.evaluate(core.classifier("Id3"), data, test).metrics.total_cost(CostMatrix.parse("[0 1; 7 2]")) == 7


def test_a_saved_matrix_reads_back(tmp_path):
    costs = CostMatrix.parse("[0 1e-8 -3; 1 0 2.5; 1000 1 0]")
    costs.save(tmp_path / "a.cost")
    assert read_costs(tmp_path / "a.cost") == costs == CostMatrix.parse(str(costs))


@pytest.mark.parametrize(
    ("text", "sample", "message"),
    [
        ("", "vote", "first line must give"),
        ("0 1\n1 0", "vote", "it is '0 1' and 1 row follow"),
        ("2 2\n0 1\n1", "vote", "Row 2 has 1"),
        ("2 2\n0 1,5\n1 0", "vote", "'1,5' is not"),
        ("2 2\n0 1\n1 0", "iris", "'class' has 3 labels"),
        ("1 1\n0", "cpu", "needs a nominal class"),
    ],
)
def test_unusable_costs_are_refused_with_the_reason(tmp_path, text, sample, message):
    (path := tmp_path / "a.cost").write_text(text)
    with pytest.raises(core.PukekoError, match=message):
        core.report(core.evaluate(core.classifier("ZeroR"), core.load(sample)), costs=str(path))


def test_cost_benefit_agrees_with_the_report_at_the_usual_threshold():
    result = core.evaluate(core.classifier("NaiveBayes"), core.load("credit-g"))
    curve = result.threshold_curve("bad")
    analysis, point = CostBenefit(curve, (0, 5, 1, 0)), Scale.SCORE.point(curve, 0.5)
    assert analysis.totals[point] == result.metrics.total_cost(CostMatrix.parse("[0 1; 5 0]")) == 850
    assert analysis.accuracy[point] == pytest.approx(result.metrics.accuracy)
    assert analysis.by_chance[point] == pytest.approx(0.756 * 300 * 5 + 0.244 * 700)
    assert np.allclose(CostBenefit(curve, (0, 5, 1, 0), population=10).totals, analysis.totals / 100)
