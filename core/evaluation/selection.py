"""Attribute selection by an evaluator and a search, on all the data or in each fold."""

from dataclasses import dataclass
from functools import cached_property, partial

import numpy as np

from core.compat.arithmetic import totals
from core.compat.sorting import weka_order
from core.dataset.table import Dataset, bare_header
from core.evaluation.modes import CrossValidation
from core.scheme.base import refuse
from core.scheme.capabilities import Problem
from core.scheme.kinds.filter import Conversion, FittedFilter
from core.scheme.kinds.selection import (
    Evaluator,
    Found,
    Search,
    SubsetScorer,
    Transformer,
    TransformingScorer,
    positions,
)
from core.scheme.registry import built_in
from core.support import progress
from core.support.arrays import Floats
from core.support.errors import DataError
from core.support.storable import storable


@dataclass(frozen=True, eq=False)
class Selection:
    header: Dataset
    """Of the attributes that were chosen among: the data's own, or those that a transformer made."""
    evaluator: Evaluator
    evaluator_text: str
    found: Found
    additions: tuple[int, ...] = ()
    """What the evaluator added to the search's subset."""
    transformation: FittedFilter | None = None
    """How a transformer makes its attributes."""

    @property
    def attributes(self) -> list[int]:
        """The positions of those selected: rising, or in the order of their ranks."""
        found = self.found
        return list(found.attributes) if found.ranking else sorted(found.attributes + self.additions)

    @property
    def names(self) -> list[str]:
        return [self.header.attributes[index].name for index in self.attributes]

    @property
    def reduction(self) -> Conversion:
        """Gives a table's selected attributes, and then its class."""
        if self.transformation:
            return partial(_transformed_and_reduced, self.transformation, self.attributes)
        return partial(reduced, self.attributes)


@storable("keep selected attributes")
def reduced(attributes: list[int], data: Dataset) -> Dataset:
    """These attributes, and then the class if there is one."""
    if data.class_index is not None:
        return data.select([*attributes, data.class_index])
    if not attributes:
        raise DataError("No attribute was selected and there is no class, so nothing is left of the data.")
    return data.select(attributes)


@storable("keep selected new attributes")
def _transformed_and_reduced(transformation: FittedFilter, attributes: list[int], data: Dataset) -> Dataset:
    return reduced(attributes, transformation.apply(data))


def fitting_search(evaluator: Evaluator) -> Search:
    return built_in("BestFirst" if evaluator.judges_subsets else "Ranker", Search)


def misfit(evaluator: Evaluator, search: Search) -> str:
    """Why the two cannot work together, if they cannot."""
    if evaluator.judges_subsets == search.needs_subsets:
        return ""
    judged, needed = ("subsets", "single attributes")[:: 1 if evaluator.judges_subsets else -1]
    others = "BestFirst or GreedyStepwise" if evaluator.judges_subsets else "Ranker"
    return (
        f"{evaluator.short_name()} judges {judged}, but {search.short_name()} needs the merits of {needed}. "
        f"Use {others} as the search, or choose another evaluator."
    )


def obstacles(evaluator: Evaluator, search: Search, data: Dataset) -> list[Problem]:
    if fault := misfit(evaluator, search):
        return [Problem(fault)]
    is_searched = not isinstance(evaluator, Transformer)  # whose attributes are not known yet
    return evaluator.problems(data) or (search.problems(data) if is_searched else [])


def fold_obstacles(evaluator: Evaluator, data: Dataset, mode: CrossValidation) -> list[Problem]:
    if isinstance(evaluator, Transformer):
        fault = f"{evaluator.short_name()} would make other attributes in each fold, so it cannot be cross-validated"
        return [Problem(f"{fault}. Use the full training set, or test it inside AttributeSelectedClassifier.")]
    return mode.problems(data)


def select(evaluator: Evaluator, search: Search, data: Dataset) -> Selection:
    refuse(obstacles(evaluator, search, data))
    share = 0.2 if search.needs_subsets else 0.9  # of the progress bar
    with progress.stage(0, share):
        scorer = evaluator.fit(data)
    transformation = scorer.transformation if isinstance(scorer, TransformingScorer) else None
    if transformation:
        data = bare_header(transformation.apply(data.header()))
        refuse(search.problems(data))
    additions = []
    with progress.stage(share, 1), np.errstate(invalid="ignore", over="ignore"):
        found = search.run(scorer, data)
        if isinstance(scorer, SubsetScorer) and found.ranking is None:
            additions = scorer.additions(positions(found.attributes))
    return Selection(data.header(), evaluator, scorer.text, found, tuple(additions), transformation)


@dataclass(frozen=True, eq=False)
class FoldSelections:
    """How steady a selection is. Tables have a row for each attribute and a column for each fold."""

    header: Dataset
    mode: CrossValidation
    merits: Floats
    ranks: Floats
    """From 1, with 0 for an attribute that was not ranked. Of subsets, 1 if it was selected."""
    is_ranking: bool

    @cached_property
    def times_selected(self) -> Floats:
        return totals(self.ranks)

    @cached_property
    def by_mean_rank(self) -> list[int]:
        """The attributes that were ranked, best first."""
        means = mean_and_deviation(self.ranks)[0]
        return [index for index in weka_order(means).tolist() if means[index] > 0]


def select_in_folds(evaluator: Evaluator, search: Search, data: Dataset, mode: CrossValidation) -> FoldSelections:
    refuse(obstacles(evaluator, search, data) or fold_obstacles(evaluator, data, mode))
    merits, ranks = np.zeros((2, len(data.attributes), mode.folds))
    is_ranking = False
    for fold, (rows, _) in enumerate(mode.rounds(data)):
        assert rows is not None
        with progress.stage(fold / mode.folds, (fold + 1) / mode.folds, f"Fold {fold + 1} of {mode.folds}"):
            selection = select(evaluator, search, data.take(rows))
        if ranking := selection.found.ranking:
            merits[ranking.attributes, fold] = ranking.merits
            is_ranking = True
            ranks[ranking.attributes, fold] = 1 + np.arange(len(ranking.attributes))
        else:
            ranks[selection.attributes, fold] = 1
    return FoldSelections(data.header(), mode, merits, ranks, is_ranking)


def mean_and_deviation(table: Floats) -> tuple[Floats, Floats]:
    """Over the folds."""
    folds = table.shape[-1]
    mean = totals(table) / folds
    return mean, np.sqrt(np.maximum(0, (totals(table * table) - mean * mean * folds) / folds))
