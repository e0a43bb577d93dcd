"""The working of IBk."""

from core.algorithms.classifiers.lazy.ibk import IBkModel, Weighting, initial_vote
from core.documents.blocks import Document
from core.explain.hooks import Query, prediction_working
from core.explain.neighbours import neighbours_working

_SCALED = "where d is its distance divided by the root of the number of attributes."
_VOTING_RULES = {
    Weighting.NONE: "A neighbour's vote is its weight as a row, however near it is.",
    Weighting.INVERSE: f"A neighbour's vote is its weight divided by d + 0.001, {_SCALED}",
    Weighting.SIMILARITY: f"A neighbour's vote is its weight times 1 − d, {_SCALED}",
}


@prediction_working.register
def _prediction(model: IBkModel, query: Query) -> Document:
    rule = _VOTING_RULES[model.options.distance_weighting]
    return neighbours_working(model, query, model.k, model.votes, rule, initial_vote(model.stored))
