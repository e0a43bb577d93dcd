"""The working of an attribute's merit by OneR."""

from core.algorithms.selection.one_r import OneRScorer
from core.documents.blocks import Document, Equation, Listing, Paragraph
from core.documents.maths import Fraction, amount, figure, share
from core.explain.hooks import merit_working

_MOST_LINES = 30


@merit_working.register
def _by_one_rule(scorer: OneRScorer, index: int, merit: float) -> Document:
    lines = str(scorer.learner.fit(scorer.alone(index))).splitlines()
    if len(lines) > _MOST_LINES:
        lines[_MOST_LINES - 2 : -1] = ["\t…"]
    metrics = scorer.tested(index)
    test = "It is tested on those same rows, which flatters an attribute with many values."
    if not scorer.evaluator.eval_using_training_data:
        test = (
            f"The merit is not that rule's own score. The rows are dealt into {scorer.evaluator.folds} folds, and each "
            f"is tested on a rule made from the others. That gets {amount(metrics.correct)} of them right."
        )
    formula = Fraction("rows right", "rows tested"), " × 100"
    return [
        Paragraph("From all the rows, OneR makes this rule with the attribute:"),
        Listing("\n".join(lines)),
        Paragraph(test),
        Equation("Merit", formula, (share(metrics.correct, metrics.total), " × 100"), figure(merit)),
    ]
