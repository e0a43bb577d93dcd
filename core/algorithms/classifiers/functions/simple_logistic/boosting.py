"""Logistic boosting of straight lines, for all the classes and many models at once: the folds, or the nodes of a tree.

A `Level` says which rows each model has. Its `nodes` are the models' numbers, and each model's rows lie together.
`models` is an array indexed by model, by INTERCEPT or SLOPE, by class and by column. It holds the sums of the lines.
"""

from collections.abc import Iterator
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from core.algorithms.classifiers.functions.simple_logistic.lines import Lines, Points, best_lines
from core.algorithms.classifiers.meta.iterative import softmax
from core.algorithms.classifiers.meta.logistic_round import score_steps, working_responses
from core.compat.arithmetic import total
from core.compat.sorting import weka_order
from core.dataset.table import Dataset
from core.scheme.shapes.branching import Level
from core.support.arrays import Floats, Ints, tally

INTERCEPT, SLOPE = range(2)
_RESIDUE = 1e-15  # a slope this small is what rounding left of a flat line


class Examples(NamedTuple):
    data: Dataset
    """Numbers with no gaps, and the class."""
    cells: Floats
    """A line for each row."""

    @staticmethod
    def of(data: Dataset) -> "Examples":
        return Examples(data, np.ascontiguousarray(data.block(data.predictors).T))

    def blank_models(self, count: int) -> Floats:
        return np.zeros((count, 2, self.data.class_count, self.cells.shape[1]))

    def level(self, sets: list[Ints]) -> Level:
        """For a model of each set of rows."""
        numbers = np.arange(len(sets))
        rows = np.concatenate(sets)
        return Level(numbers, numbers.repeat([len(each) for each in sets]), rows, self.data.weights[rows])


def scores_of(models: Floats, cells: Floats, level: Level) -> Floats:
    """A line for each class, and a column for each of the level's rows."""
    used = models[level.nodes]
    scores = np.zeros((models.shape[2], len(level.rows)))
    for column in np.flatnonzero(used.any(axis=(0, 1, 2))):
        intercepts, slopes = used[..., column].transpose(1, 2, 0).take(level.slots, axis=2)
        scores += score_steps(intercepts + slopes * cells[level.rows, column])
    return scores


def formula_parts(models: Floats) -> tuple[Floats, Floats]:
    """Coefficients and constants that give the same probabilities. Unlike the scores, they are not centred."""
    scale = (models.shape[2] - 1) / models.shape[2]
    slopes = models[:, SLOPE]
    return np.where(np.abs(slopes) > _RESIDUE, scale * slopes, 0), (scale * models[:, INTERCEPT]).sum(axis=-1)


def steps_of(lines: Lines, cells: Floats, level: Level) -> Floats:
    """What a round's lines, by class and by model, add to the scores of the level's rows."""
    columns, intercepts, slopes = (each.take(level.slots, axis=1) for each in lines[:3])
    return score_steps(intercepts + slopes * cells.take(level.rows * cells.shape[1] + columns))


def boosted(
    examples: Examples, level: Level, models: Floats, rounds: Ints, trim: float
) -> Iterator[tuple[Ints, Lines]]:
    """Add up to so many rounds to each of the level's models, in place. After each: who made it, and their lines.

    A model stops early if no column is left that varies among the rows that have any weight.
    """
    cells = examples.cells
    codes = np.arange(examples.data.class_count)[:, np.newaxis]
    scores = scores_of(models, cells, level)
    goes_on = (rounds > 0) & (cells.shape[1] > 0)
    while goes_on.any():
        if not goes_on.all():
            scores = scores.compress(goes_on.take(level.slots), axis=1)
            level = level.only(goes_on)
            rounds = rounds[goes_on]
        found = best_lines(cells, _points(examples, level, scores, trim), len(codes) * len(level))
        lines = Lines._make(each.reshape(len(codes), len(level)) for each in found)
        is_made = lines.is_found.all(axis=0)
        lines.intercepts[:, ~is_made] = lines.slopes[:, ~is_made] = 0
        models[level.nodes, INTERCEPT, codes, lines.columns] += lines.intercepts
        models[level.nodes, SLOPE, codes, lines.columns] += lines.slopes
        scores += steps_of(lines, cells, level)
        rounds = rounds - 1
        goes_on = is_made & (rounds > 0)
        yield level.nodes[is_made], lines


def _points(examples: Examples, level: Level, scores: Floats, trim: float) -> Points:
    """What the lines are fitted to: a set for each class and model, whose weights add up to its number of rows."""
    responses, factors = working_responses(softmax(scores), examples.data.classes.take(level.rows))
    count = len(scores) * len(level)
    sets = (np.arange(0, count, len(level))[:, np.newaxis] + level.slots).ravel()
    points = Points(sets, np.tile(level.rows, len(scores)), (level.weights * factors).ravel(), responses.ravel())
    if trim > 0:
        points = _heaviest(points, count, 1 - trim)
    with np.errstate(divide="ignore", invalid="ignore"):
        scales = np.bincount(points.sets, minlength=count) / tally(points.sets, points.weights, count)
        return points._replace(weights=points.weights * scales.take(points.sets))


def _heaviest(points: Points, count: int, share: float) -> Points:
    """From each set, the heaviest points that make up this share of its weight."""
    edges = points.sets.searchsorted(np.arange(count + 1))
    order = weka_order(points.weights, edges=edges)
    kept = []
    for start, stop in pairwise(edges):
        falling = order[start:stop][::-1]
        reached = (points.weights[falling] / total(points.weights[start:stop])).cumsum()
        kept.append(falling[: reached.searchsorted(share) + 1])
    visits = np.concatenate(kept)
    return Points._make(each.take(visits) for each in points)
