"""How far to go downhill along one direction: a search for a step that meets Wolfe's two conditions."""

import math
from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from core.support.arrays import Floats

Objective = Callable[[Floats], tuple[float, Floats]]
"""Gives the value at a point, and the gradient there."""

TINY = 2.0**-26
_LEAST_DECREASE = 1e-4  # as a share of what the slope at the start promises
_RESOLUTION = 1e-6


class Point(NamedTuple):
    place: Floats
    value: float
    gradient: Floats


class _Trial(NamedTuple):
    length: float
    point: Point
    slope: float
    is_lower: bool
    """Whether it meets the sufficient decrease (Armijo) condition."""
    is_flatter: bool
    """Whether it meets the curvature condition, so that the step is not needlessly short."""


class LineSearch:
    def __init__(self, objective: Objective, start: Point, direction: Floats, curvature_limit: float) -> None:
        self._objective = objective
        self._start = start
        self._direction = direction
        self._curvature_limit = curvature_limit
        self._slope = np.float64(start.gradient @ direction)
        self._reach = (abs(direction) / np.maximum(abs(start.place), 1)).max()

    def best(self, longest: float) -> Point:
        """Where the step ends, which is the start if none helps. It is at most `longest` times the direction."""
        if not (self._slope < -TINY and self._reach > TINY):
            return self._start
        whole = self._try(1.0)
        return self._lengthened(whole, longest) if whole.is_lower else self._shortened(whole)

    def _try(self, length: float) -> _Trial:
        place = self._start.place + length * self._direction
        value, gradient = self._objective(place)
        slope = np.float64(gradient @ self._direction)  # NumPy's floats can be divided by 0
        is_lower = bool(value <= self._start.value + _LEAST_DECREASE * length * self._slope)
        is_flatter = bool(slope >= self._curvature_limit * self._slope)
        return _Trial(length, Point(place, value, gradient), slope, is_lower, is_flatter)

    def _lengthened(self, trial: _Trial, longest: float) -> Point:
        while not trial.is_flatter and trial.length < longest:
            shorter, trial = trial, self._try(min(2 * trial.length, longest))
            if not trial.is_lower or (trial.length >= longest and not trial.is_flatter):
                return self._zoom(shorter, trial, trial.slope if trial.is_lower else shorter.slope)
        return trial.point

    def _shortened(self, whole: _Trial) -> Point:
        longer = whole
        trial = self._try(max(0.1, float(-0.5 * self._slope / self._excess(whole))))  # the minimum of a parabola
        while not trial.is_lower:
            if trial.length < _RESOLUTION / self._reach:
                return whole.point if whole.point.value < self._start.value else self._start
            length = max(0.1 * trial.length, min(self._cubic_minimum(trial, longer), 0.5 * trial.length))
            longer, trial = trial, self._try(length)
        return trial.point if trial.is_flatter else self._zoom(trial, longer, trial.slope)

    def _excess(self, trial: _Trial) -> float:
        """How far the value lies above the tangent at the start, for each squared unit of length."""
        return float((trial.point.value - self._start.value - trial.length * self._slope) / trial.length**2)

    def _cubic_minimum(self, last: _Trial, before: _Trial) -> float:
        gap = last.length - before.length
        cubic = (self._excess(last) - self._excess(before)) / gap
        square = (last.length * self._excess(before) - before.length * self._excess(last)) / gap
        if cubic == 0:
            return float(-self._slope / (2 * square))
        return (math.sqrt(max(0.0, float(square * square - 3 * cubic * self._slope))) - square) / (3 * cubic)

    def _zoom(self, near: _Trial, far: _Trial, slope: float) -> Point:
        """Close in on an acceptable step from both sides."""
        while (width := far.length - near.length) >= _RESOLUTION / self._reach:
            to_lowest = -0.5 * slope * width**2 / (far.point.value - near.point.value - slope * width)
            trial = self._try(min(near.length + max(0.2 * width, to_lowest), far.length))
            if trial.is_lower and trial.is_flatter:
                return trial.point
            if trial.is_lower:
                near, slope = trial, trial.slope
            elif trial.length < far.length:
                far = trial
            else:
                break
        return near.point
