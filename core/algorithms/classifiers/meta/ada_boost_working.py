"""How boosting weighs its members, and why it stopped."""

from core.algorithms.classifiers.meta.ada_boost import BoostedModel
from core.algorithms.classifiers.meta.ensemble_working import vote_working
from core.compat.arithmetic import EPSILON
from core.documents.blocks import Document
from core.explain.hooks import Query, prediction_working


@prediction_working.register
def _vote(model: BoostedModel, query: Query) -> Document:
    return vote_working(model, query, _remark(model))


def _remark(model: BoostedModel) -> str:
    error, rounds = model.errors[-1], len(model.errors)
    if error < EPSILON:
        ending = f"Boosting stopped in round {rounds}, whose member made no mistake on the training rows."
    elif error > 0.5 - EPSILON:
        ending = f"Boosting stopped in round {rounds}, whose member had an error of {error:.4f}, not below 0.5."
    else:
        ending = ""
    if len(model.voters) == 1:
        return f"{ending} There is only one member, so its answer is used as it is.".strip()
    first = model.errors[0]
    return (
        "A member's weight is ln((1 − e)/e), where e is its error on the weighted training rows. For the first, "
        f"that is ln((1 − {first:.4f})/{first:.4f}) = {model.voters[0].weight:.4f}. {ending}"
    ).strip()
