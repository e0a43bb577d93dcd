"""The working of IBk."""

from core.algorithms.classifiers.lazy.ibk import IBkModel, Weighting, initial_vote
from core.documents.blocks import Document, Suggestion
from core.explain.hooks import Query, prediction_working
from core.explain.neighbours import neighbours_working
from core.scheme.base import Family
from core.scheme.changes import Change
from core.scheme.kinds.distance import Distance

_SCALED = "where d is its distance divided by the root of the number of attributes."
_VOTING_RULES = {
    Weighting.NONE: "A neighbour's vote is its weight as a row, however near it is.",
    Weighting.INVERSE: f"A neighbour's vote is its weight divided by d + 0.001, {_SCALED}",
    Weighting.SIMILARITY: f"A neighbour's vote is its weight times 1 − d, {_SCALED}",
}


@prediction_working.register
def _prediction(model: IBkModel, query: Query) -> Document:
    rule = _VOTING_RULES[model.options.distance_weighting]
    working = neighbours_working(model, query, model.k, model.votes, rule, initial_vote(model.stored))
    return [*_unscaled_offer(model), *working]


def _unscaled_offer(model: IBkModel) -> Document:
    distance = model.search.distance
    if distance.dont_normalize or all(model.stored.attributes[index].is_nominal for index in model.compared):
        return []
    text = (
        "Distances here are between scaled numbers. An exercise by hand mostly takes them as they are: "
        f'dontNormalize (-A "{model.search.short_name()} -A \\"{distance.short_name()} -D\\"").'
    )
    change = Change(Family.CLASSIFIER, Distance, {"dont_normalize": True})
    return [Suggestion(text, aside=True, action="Use unscaled distance", change=change)]
