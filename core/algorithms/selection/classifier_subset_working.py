"""The working of a subset's merit by a single test."""

from core.algorithms.selection.by_classifier import Measure
from core.algorithms.selection.classifier_subset import SingleTestScorer
from core.algorithms.selection.wrapper_working import merit_terms, sign_remark
from core.documents.blocks import Document, Equation, Paragraph
from core.documents.maths import figure
from core.evaluation.selection import Selection
from core.explain.hooks import subset_working
from core.support.arrays import Ints


@subset_working.register
def _by_single_test(scorer: SingleTestScorer, subset: Ints, selection: Selection) -> Document:
    evaluator = scorer.evaluator
    if evaluator.uses_file:
        test = f"It learns from all the rows, and is tested on those of {evaluator.hold_out_file}."
    elif evaluator.use_percentage_split:
        test = (
            f"The rows are shuffled once. It learns from {evaluator.split_percent}% of them, and is tested on the rest."
        )
    else:
        test = "It is tested on the very rows that it learnt from, so the score is too good."
    remark = f"{evaluator.classifier} is given just these attributes. {test}{sign_remark(scorer)}"
    if scorer.measure is Measure.ACCURACY:
        remark += " The merit is the accuracy, although the report says classification error."
    sign, score = merit_terms(scorer)
    numbers = sign and sign + figure(scorer.scores(subset)[0])
    return [Paragraph(remark), Equation("Merit", sign + score, numbers, figure(scorer.merit(subset)))]
