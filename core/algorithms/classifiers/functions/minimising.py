"""Minimising a smooth function, by BFGS or by conjugate gradients.

Weka stops short of the exact minimum. So it is the path that decides the printed digits, and this follows it.
"""

from collections.abc import Iterator
from itertools import count

import numpy as np

from core.algorithms.classifiers.functions.line_search import TINY, LineSearch, Objective, Point
from core.support import progress
from core.support.arrays import Floats

_TYPICAL_STEPS = 100  # for the progress bar: how many there will be cannot be known


class Bfgs:
    """The quasi-Newton method of Broyden, Fletcher, Goldfarb and Shanno, by the two-loop recursion.

    It keeps the steps and not the matrix that they add up to, whose size is the square of the number of unknowns.
    """

    steps_between_restarts = 200
    curvature_limit = 0.9

    def __init__(self) -> None:
        self._history: list[tuple[Floats, Floats, float]] = []

    def has_stalled(self, step: Floats, change: Floats) -> bool:
        return bool(abs(step @ change) < TINY)

    def next_direction(self, _direction: Floats, step: Floats, change: Floats, gradient: Floats) -> Floats:
        curvature = float(step @ change)
        if curvature >= max(TINY * float(np.linalg.norm(step) * np.linalg.norm(change)), TINY):
            self._history.append((step, change, curvature))
        direction = -gradient
        shares = []
        for step, change, curvature in reversed(self._history):
            shares.append(step @ direction / curvature)
            direction -= shares[-1] * change
        for step, change, curvature in self._history:
            direction += (shares.pop() - change @ direction / curvature) * step
        return direction


class ConjugateGradients:
    """Nonlinear conjugate gradients. Beta is the lesser of Hestenes and Stiefel's, and Dai and Yuan's."""

    steps_between_restarts = 2000
    curvature_limit = 0.1

    def has_stalled(self, _step: Floats, _change: Floats) -> bool:
        return False

    def next_direction(self, direction: Floats, _step: Floats, change: Floats, gradient: Floats) -> Floats:
        beta = float(np.minimum(gradient @ change, gradient @ gradient) / (direction @ change))
        return np.asarray(max(0.0, beta) * direction - gradient)


Method = type[Bfgs] | type[ConjugateGradients]


def minimised(objective: Objective, start: Floats, method: Method, most_steps: int | None) -> Floats:
    point = Point(start, *objective(start))
    done = count(1)
    with np.errstate(all="ignore"):  # a trial step may overflow, and is then shortened
        while True:
            steps = range(method.steps_between_restarts if most_steps is None else most_steps)
            for _, (reached, has_converged) in zip(steps, _descent(objective, point, method), strict=False):
                point = reached
                if has_converged:
                    return point.place
                progress.report(1 - _TYPICAL_STEPS / (_TYPICAL_STEPS + next(done)))
            if most_steps is not None:
                return point.place


def _descent(objective: Objective, point: Point, method: Method) -> Iterator[tuple[Point, bool]]:
    """Each iterate, and whether the search has converged there."""
    minimiser = method()
    direction = -point.gradient
    longest = 100 * max(float(np.linalg.norm(direction)), len(direction))
    while True:
        if (length := np.linalg.norm(direction)) > longest:
            direction, length = direction * (longest / length), np.float64(longest)
        before, point = (
            point,
            LineSearch(objective, point, direction, method.curvature_limit).best(float(longest / length)),
        )
        step, change = point.place - before.place, point.gradient - before.gradient
        movement = (abs(step) / np.maximum(abs(point.place), 1)).max()
        steepness = (abs(point.gradient) * np.maximum(abs(direction), 1)).max() / max(abs(point.value), 1)
        yield point, not (movement >= TINY and steepness >= TINY) or minimiser.has_stalled(step, change)
        direction = minimiser.next_direction(direction, step, change, point.gradient)
