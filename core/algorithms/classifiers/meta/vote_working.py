"""How Vote's rule combines the members' answers."""

import numpy as np

from core.algorithms.classifiers.meta.ensemble_working import vote_working
from core.algorithms.classifiers.meta.vote import Combination, VoteModel, class_scores
from core.dataset.table import Dataset
from core.documents.blocks import Document
from core.explain.hooks import Query, prediction_working
from core.support.errors import shortened


@prediction_working.register
def _vote(model: VoteModel, query: Query) -> Document:
    return vote_working(model, query, _remark(model, query.row))


def _remark(model: VoteModel, case: Dataset) -> str:
    rule, outcome = model.scheme.combination_rule, case.class_attribute
    if rule is Combination.AVG:
        return ""
    if rule is Combination.MED:
        return "As in Weka, the median of k numbers is number ⌊k/2⌋ from the bottom, so of three it is the lowest."
    if not outcome.is_nominal:
        return f"The prediction is the {rule.printed.lower()} of the members' numbers."
    scores = class_scores(model.answers(case), rule)[0]
    leading = np.argsort(-scores, kind="stable")[:6]
    figures = ", ".join(f"{shortened(outcome.labels[code], 24)} {scores[code]:.4g}" for code in leading)
    if rule is Combination.MAJ:
        return f"Each member votes for its likeliest class: {figures}. A tie goes to the highest mean probability."
    ending = f"Each is divided by their sum, {scores.sum():.4g}." if scores.any() else "All are 0, so none wins."
    return f"Each class gets the {rule.printed.lower()} of the members' probabilities: {figures}. {ending}"
