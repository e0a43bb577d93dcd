"""The working of a subset's merit by cross-validation."""

from core.algorithms.selection.by_classifier import ClassifierScorer, Measure
from core.algorithms.selection.wrapper import MOST_RUNS, WrapperScorer
from core.documents.blocks import Document, Equation, Paragraph, Table
from core.documents.maths import Fraction, figure, joined
from core.evaluation.selection import Selection
from core.explain.hooks import subset_working
from core.support.arrays import Ints


@subset_working.register
def _by_wrapper(scorer: WrapperScorer, subset: Ints, selection: Selection) -> Document:
    remark = f"{scorer.evaluator.classifier} is given just these attributes, and {how_tested(scorer)}"
    return [Paragraph(remark + sign_remark(scorer)), *runs_working(scorer, subset, "Merit")]


def how_tested(scorer: WrapperScorer) -> str:
    evaluator = scorer.evaluator
    remark = f"cross-validated with {evaluator.folds} folds."
    if evaluator.threshold >= 0:
        remark += (
            f" That is done again with other folds, up to {MOST_RUNS} times in all, while the deviation of the scores "
            f"is above {evaluator.threshold:g} of their mean."
        )
    return remark


def runs_working(scorer: WrapperScorer, subset: Ints, name: str) -> Document:
    scores = scorer.scores(subset)
    sign, score = merit_terms(scorer)
    mean = Fraction(joined(" + ", map(figure, scores)), str(len(scores)))
    return [
        Table(["Run", score], [[str(run), figure(each)] for run, each in enumerate(scores, 1)]),
        Equation(name, f"{sign}mean {score}", (sign, mean), figure(scorer.merit(subset))),
    ]


def merit_terms(scorer: ClassifierScorer) -> tuple[str, str]:
    """What stands before a score to make it a merit, and the score's name."""
    sign = {Measure.ACCURACY: "1 − ", Measure.RMSE: "− ", Measure.MAE: "− "}.get(scorer.measure, "")
    return sign, "error rate" if scorer.measure is Measure.ACCURACY else scorer.measure_name.strip()


def sign_remark(scorer: ClassifierScorer) -> str:
    return " The report leaves out the minus sign." if scorer.measure in (Measure.RMSE, Measure.MAE) else ""
