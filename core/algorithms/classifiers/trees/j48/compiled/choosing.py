"""Choosing the test at one node. `j48.candidates` does the same for a whole level."""

import math
from typing import NamedTuple

import numpy as np

from core.algorithms.classifiers.trees.j48.candidates import AVERAGE_SLACK, LARGEST_MINIMUM, SMALLEST_GAP
from core.algorithms.classifiers.trees.j48.compiled.arrays import Table
from core.compat.arithmetic import EPSILON, LN2
from core.support.arrays import Floats, Ints
from core.support.compiled import compiled


class Counts(NamedTuple):
    """One attribute at one node. The arrays are used again for each."""

    by_rank: Floats
    """The weight of each class. The last line is for missing values."""
    rows: Ints
    present: Ints
    """The ranks that occur, rising."""
    known: Floats
    left: Floats
    scores: Floats
    """For every attribute: its gain, or NaN if it has no valid test; its gain ratio; its cut."""


@compiled
def new_counts(table: Table, class_count: int) -> Counts:
    size = table.values.shape[1] + 1
    ranks = np.zeros(size, np.intp), np.zeros(size, np.intp)
    classes = np.zeros(class_count), np.zeros(class_count)
    return Counts(np.zeros((size, class_count)), *ranks, *classes, np.zeros((len(table.columns), 3)))


@compiled
def term(weight: float, whole_terms: Floats) -> float:
    if weight < len(whole_terms) and weight == int(weight):
        return float(whole_terms[max(int(weight), 0)])
    return weight * math.log(max(weight, EPSILON))


@compiled
def best_test(table: Table, counts: Counts, rows: Ints, weights: Floats, weight: float) -> int:
    """The attribute with the best gain ratio among those of at least average gain; -1 if there is none."""
    scores, by_rank, present, known = counts.scores, counts.by_rank, counts.present, counts.known
    classes = table.classes[rows]
    gains = averaged = 0.0
    for attribute in table.predictors:
        size = _count(table.ranks[attribute], rows, classes, weights, by_rank, counts.rows, present)
        known.fill(0)
        known_rows = 0
        for rank in present[:size]:
            known_rows += counts.rows[rank]
            for label in range(len(known)):
                known[label] += by_rank[rank, label]
        if not table.label_counts[attribute]:
            score = _best_threshold(table, counts, table.values[attribute], size, known_rows, weight)
        else:
            score = _by_labels(table, counts, size, weight)
        scores[attribute, 0], scores[attribute, 1], scores[attribute, 2] = score
        if table.in_average[attribute] and not math.isnan(score[0]):
            gains += score[0]
            averaged += 1
        for rank in present[:size]:
            counts.rows[rank] = 0
            for label in range(len(known)):
                by_rank[rank, label] = 0
    best, lead = -1, 0.0
    for attribute in table.predictors:
        if (
            averaged
            and scores[attribute, 0] >= gains / averaged - AVERAGE_SLACK
            and scores[attribute, 1] - lead > EPSILON
        ):
            best, lead = attribute, scores[attribute, 1]
    return best


@compiled
def _count(ranks: Ints, rows: Ints, classes: Ints, weights: Floats, by_rank: Floats, seen: Ints, present: Ints) -> int:
    """Gives the number of distinct known values."""
    missing = len(seen) - 1
    seen[missing] = 1
    size = 0
    for at in range(len(rows)):
        rank = ranks[rows[at]]
        present[size] = rank
        size += seen[rank] == 0
        seen[rank] += 1
        by_rank[rank, classes[at]] += weights[at]
    if size * size < 4 * missing:  # a few are quicker to put in order, and many to look for
        for at in range(1, size):
            rank, place = present[at], at
            while place and present[place - 1] > rank:
                present[place] = present[place - 1]
                place -= 1
            present[place] = rank
    else:
        found = rank = 0
        while found < size:
            present[found] = rank
            found += seen[rank] > 0
            rank += 1
    return size


@compiled
def _best_threshold(
    table: Table, counts: Counts, values: Floats, size: int, known_rows: int, weight: float
) -> tuple[float, float, float]:
    known, left, present, by_rank, terms = counts.known, counts.left, counts.present, counts.by_rank, table.whole_terms
    known_weight = known.sum()
    least = 0.1 * known_weight / len(known)
    least = table.least_weight if least < table.least_weight + EPSILON else min(least, LARGEST_MINIMUM)
    before = nats(known, terms)
    left.fill(0)
    best, allowed = -1, 0
    gain = left_weight = best_left = 0.0
    for at in range(size - 1):
        for label in range(len(known)):
            left[label] += by_rank[present[at], label]
            left_weight += by_rank[present[at], label]
        right_weight = known_weight - left_weight
        if (
            min(left_weight, right_weight) > least - EPSILON
            and values[present[at]] + SMALLEST_GAP < values[present[at + 1]]
        ):
            allowed += 1
            after = term(left_weight, terms) + term(right_weight, terms)
            for label in range(len(known)):
                after -= term(left[label], terms) + term(known[label] - left[label], terms)
            if (before - after) / (LN2 * weight) - gain > EPSILON:
                best, gain, best_left = at, (before - after) / (LN2 * weight), left_weight
    if best >= 0 and table.has_mdl_correction:
        gain -= math.log2(allowed) / weight
    if best < 0 or gain < EPSILON or known_rows < 2 * least - EPSILON:
        return math.nan, 0.0, 0.0
    sides = term(best_left, terms) + term(known_weight - best_left, terms)
    below, above = values[present[best]], values[present[best + 1]]
    middle = (below + above) / 2
    return gain, _gain_ratio(gain, sides, known_weight, weight, terms), middle if middle < above else below


@compiled
def _by_labels(table: Table, counts: Counts, size: int, weight: float) -> tuple[float, float, float]:
    """A branch for each label or, if the splits are binary, the best label against the rest."""
    known, rest, by_rank, terms = counts.known, counts.left, counts.by_rank, table.whole_terms
    known_weight, before, least = known.sum(), nats(known, terms), table.least_weight - EPSILON
    best = math.nan, 0.0, 0.0
    after = sides = 0.0
    large_branches = 0
    for rank in counts.present[:size]:
        own = by_rank[rank].sum()
        large_branches += own > least
        if not table.is_binary:
            after += nats(by_rank[rank], terms)
            sides += term(own, terms)
        elif min(own, known_weight - own) > least:
            for label in range(len(known)):
                rest[label] = known[label] - by_rank[rank, label]
            gain = _gain(before - nats(by_rank[rank], terms) - nats(rest, terms), weight)
            ratio = _gain_ratio(gain, term(own, terms) + term(known_weight - own, terms), known_weight, weight, terms)
            if ratio - best[1] > EPSILON:
                best = gain, ratio, float(rank)
            elif math.isnan(best[0]):
                best = 0.0, 0.0, 0.0
    if table.is_binary:
        return best if size or table.least_weight else (0.0, 0.0, 0.0)
    gain = _gain(before - after, weight) if large_branches >= 2 or not table.least_weight else math.nan
    return gain, _gain_ratio(gain, sides, known_weight, weight, terms), math.nan


@compiled
def nats(class_weights: Floats, terms: Floats) -> float:
    """Entropy times weight."""
    weight = parts = 0.0
    for label in range(len(class_weights)):
        weight += class_weights[label]
        parts += term(class_weights[label], terms)
    return term(weight, terms) - parts


@compiled
def _gain(saved_nats: float, weight: float) -> float:
    return 0.0 if abs(saved_nats / LN2) < EPSILON else saved_nats / LN2 / weight


@compiled
def _gain_ratio(gain: float, sides: float, known_weight: float, weight: float, terms: Floats) -> float:
    bits = (term(weight, terms) - sides - term(weight - known_weight, terms)) / LN2
    return 0.0 if abs(bits) < EPSILON else gain * weight / bits
