"""The working of a subset's merit by cross-validation."""

from core.algorithms.selection.wrapper import MOST_RUNS, Measure, WrapperScorer
from core.documents.blocks import Document, Equation, Paragraph, Table
from core.documents.maths import Fraction, figure, joined
from core.evaluation.selection import Selection
from core.explain.hooks import subset_working
from core.support.arrays import Ints


@subset_working.register
def _by_wrapper(scorer: WrapperScorer, subset: Ints, selection: Selection) -> Document:
    scores = scorer.scores(subset)
    evaluator = scorer.evaluator
    score = "error rate" if scorer.measure is Measure.ACCURACY else scorer.measure_name.strip()
    sign = {Measure.ACCURACY: "1 − ", Measure.RMSE: "− ", Measure.MAE: "− "}.get(scorer.measure, "")
    remark = f"{evaluator.classifier} is given just these attributes, and cross-validated with {evaluator.folds} folds."
    if evaluator.threshold >= 0:
        remark += (
            f" That is done again with other folds, up to {MOST_RUNS} times in all, while the deviation of the scores "
            f"is above {evaluator.threshold:g} of their mean."
        )
    if sign == "− ":
        remark += " The report leaves out the minus sign."
    mean = Fraction(joined(" + ", map(figure, scores)), str(len(scores)))
    return [
        Paragraph(remark),
        Table(["Run", score], [[str(run), figure(each)] for run, each in enumerate(scores, 1)]),
        Equation("Merit", f"{sign}mean {score}", (sign, mean), figure(scorer.merit(subset))),
    ]
