"""Choosing the test at one node. `j48.candidates` does the same for a whole level."""

import math
from typing import NamedTuple

import numpy as np

from core.algorithms.classifiers.trees.j48.candidates import AVERAGE_SLACK, LARGEST_MINIMUM, SMALLEST_GAP
from core.algorithms.classifiers.trees.j48.compiled.arrays import Table
from core.compat.arithmetic import EPSILON, LN2
from core.support.arrays import Floats, Ints, Mask
from core.support.compiled import compiled

_FEW_VALUES = 16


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
    is_untied: Mask
    """For every attribute, whether each row has a known value of its own."""
    weights: Floats
    """Room for the weight of each row of the table."""


@compiled
def new_counts(table: Table, class_count: int) -> Counts:
    size = table.values.shape[1] + 1
    ranks = np.zeros(size, np.intp), np.zeros(size, np.intp)
    classes = np.zeros(class_count), np.zeros(class_count)
    attributes = np.zeros((len(table.columns), 3)), np.zeros(len(table.columns), np.bool_)
    return Counts(np.zeros((size, class_count)), *ranks, *classes, *attributes, np.zeros(len(table.classes)))


@compiled
def term(weight: float, whole_terms: Floats) -> float:
    if weight < len(whole_terms) and weight == int(weight):
        return float(whole_terms[max(int(weight), 0)])
    return weight * math.log(max(weight, EPSILON))


@compiled
def best_test(table: Table, counts: Counts, rows: Ints, weights: Floats, weight: float) -> int:
    """The attribute with the best gain ratio among those of at least average gain; -1 if there is none."""
    scores, by_rank, present, known = counts.scores, counts.by_rank, counts.present, counts.known
    classes, whole, missing = table.classes[rows], np.zeros(len(known)), len(by_rank) - 1
    for at in range(len(rows)):
        whole[classes[at]] += weights[at]
    gains = averaged = 0.0
    for attribute in table.predictors:
        size = _count(table.ranks[attribute], rows, classes, weights, by_rank, counts.rows, present)
        counts.is_untied[attribute] = size == len(rows)
        known_rows = len(rows) - (counts.rows[missing] - 1)
        for label in range(len(known)):
            known[label] = max(whole[label] - by_rank[missing, label], 0.0)
            by_rank[missing, label] = 0
        if not table.label_counts[attribute]:
            score = _best_threshold(table, counts, table.values[attribute], size, known_rows, weight)
        else:
            score = _by_labels(table, counts, size, weight)
        scores[attribute, 0], scores[attribute, 1], scores[attribute, 2] = score
        if table.in_average[attribute] and not math.isnan(score[0]):
            gains += score[0]
            averaged += 1
        if 8 * size > missing:
            counts.rows.fill(0)
            by_rank.fill(0)
        else:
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
        rank = np.uintp(ranks[np.uintp(rows[at])])  # unsigned, to spare the check for a negative index
        present[np.uintp(size)] = rank
        size += seen[rank] == 0
        seen[rank] += 1
        by_rank[rank, np.uintp(classes[at])] += weights[at]
    if size * size < 4 * missing:  # a few are quicker to put in order, and many to look for
        for at in range(1, size):
            moved, place = present[at], at
            while place and present[place - 1] > moved:
                present[place] = present[place - 1]
                place -= 1
            present[place] = moved
    else:
        found = 0
        for each in range(missing):
            present[np.uintp(found)] = each
            found += seen[each] > 0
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
    is_long = size > _FEW_VALUES
    gain = left_weight = best_left = 0.0
    for at in range(size - 1):
        rank, next_rank = np.uintp(present[at]), np.uintp(present[at + 1])
        moved = 0.0
        for label in range(len(known)):
            left[label] += by_rank[rank, label]
            moved += by_rank[rank, label]
        left_weight += moved
        right_weight = known_weight - left_weight
        if min(left_weight, right_weight) > least - EPSILON and values[rank] + SMALLEST_GAP < values[next_rank]:
            allowed += 1
            if is_long and _saves_less(known, left, known_weight, left_weight, gain * LN2 * weight):
                continue
            after = term(left_weight, terms) + term(right_weight, terms)
            for label in range(len(known)):
                after -= term(left[label], terms) + term(known[label] - left[label], terms)
            if (before - after) / (LN2 * weight) - gain > EPSILON:
                best, gain, best_left = at, (before - after) / (LN2 * weight), left_weight
    if best >= 0 and table.has_mdl_correction:
        gain -= math.log(allowed) / LN2 / weight
    if best < 0 or gain < EPSILON or known_rows < 2 * least - EPSILON:
        return math.nan, 0.0, 0.0
    sides = term(best_left, terms) + term(known_weight - best_left, terms)
    below, above = values[present[best]], values[present[best + 1]]
    middle = (below + above) / 2
    return gain, _gain_ratio(gain, sides, known_weight, weight, terms), middle if middle < above else below


@compiled
def _saves_less(known: Floats, left: Floats, weight: float, left_weight: float, nats_to_beat: float) -> bool:
    """Whether a cut surely does. Chi-squared needs no logarithm, and the nats saved are at most χ² / (2 − r),
    where r is the largest share by which a count falls short of the expected one."""
    share = left_weight / weight
    squares = largest = 0.0
    for label in range(len(known)):
        excess = left[label] - known[label] * share
        relative = excess / (known[label] + 1e-300)
        squares += excess * relative
        largest = max(largest, abs(relative))
    smaller = min(share, 1 - share)
    return squares < nats_to_beat * (1 - smaller) * (2 * smaller - min(largest, smaller))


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
