"""GreedyStepwise: make the best single move, until none helps."""

import numpy as np

from core.algorithms.selection import search_options as shared
from core.dataset.table import Dataset
from core.scheme.kinds.selection import Found, Move, Ranking, SubsetScorer, positions
from core.scheme.options import attribute_range, integer, switch
from core.support import progress

# The report's own wording, mistakes included.
_ADDED = (
    "\n\tRanking is the order that attributes were added, starting \n\twith no attributes. The merit scores in the "
    "left column\n\tare the goodness of the subset after the adding the\n\tcorresponding attribute in the right "
    "column to the subset.\n"
)
_REMOVED = (
    "\n\tRanking is the order that attributes were removed, starting \n\twith all attributes. The merit scores in the "
    "left\n\tcolumn are the goodness of the remaining attributes in the\n\tsubset after removing the corresponding in "
    "the right column\n\tattribute from the subset.\n"
)


class GreedyStepwise(shared.StartSetSearch[SubsetScorer]):
    """Adds the attribute that raises the merit most, again and again, until none does: forward selection.

    With searchBackwards it starts from all attributes and removes them instead: backward elimination. It never takes
    a move back, so it is quicker than BestFirst and can miss attributes that only help together. It goes with the
    evaluators whose names end in SubsetEval.
    """

    full_name = "weka.attributeSelection.GreedyStepwise"

    search_backwards: bool = switch("-B", common=True, help="Start from all attributes, and remove them.")
    conservative_forward_selection: bool = switch("-C", help="Go on adding for as long as the merit does not fall.")
    start_set: str = attribute_range("-P", help="The attributes to start from.")
    generate_ranking: bool = switch(
        "-R", common=True, help="Go on to the last attribute, and list them in the order of their moves."
    )
    threshold: float = shared.threshold()
    num_to_select: int = shared.num_to_select()
    num_execution_slots: int = integer("-num-slots", 1, least=0, inert=True, help="Pukeko searches in one process.")

    def _search(self, scorer: SubsetScorer, data: Dataset) -> Found:
        backward = self.search_backwards
        members = positions(self._first_subset(data, backward))
        moves = members if backward else np.setdiff1d(positions(data.predictors), members)
        trail = [Move(tuple(members.tolist()), (), scorer.merit(members))]
        most = len(moves)
        accepts_equal = backward or self.conservative_forward_selection
        while len(moves):
            with progress.stage((len(trail) - 1) / most, len(trail) / most):
                merits = scorer.merits_after(members, moves)
            merits = np.where(np.isnan(merits), -np.inf, merits)
            best = np.flatnonzero(merits == merits.max())[-1 if accepts_equal else 0]
            move, merit = int(moves[best]), float(merits[best])
            if not (merit > trail[-1].merit or (accepts_equal and merit == trail[-1].merit) or self.generate_ranking):
                break
            trail.append(Move((), (move,), merit) if backward else Move((move,), (), merit))
            members, moves = np.setxor1d(members, [move]), np.delete(moves, best)
        if self.generate_ranking:
            return self._ranked(data, trail)
        text = self._opening(data) + shared.merit_line(trail[-1].merit)
        return Found(text, tuple(members.tolist()), trail=tuple(trail))

    def _ranked(self, data: Dataset, trail: list[Move]) -> Found:
        order = [index for move in trail[1:] for index in move.added + move.removed]
        merits = np.array([move.merit for move in trail[1:]])
        kept = order[: shared.kept_count(merits, self.num_to_select, self.threshold)]
        text = self._opening(data) + (_REMOVED if self.search_backwards else _ADDED)
        text += shared.threshold_line(self.threshold)
        return Found(text, tuple(kept), Ranking(positions(order), merits), tuple(trail))

    def _opening(self, data: Dataset) -> str:
        way, start = ("backwards", "all attributes") if self.search_backwards else ("forwards", "no attributes")
        if self.start_set:
            start = shared.start_text(self._listed(data), data)
        return f"\tGreedy Stepwise ({way}).\n\tStart set: {start}\n"
