"""Neighbour joining, after N. Saitou and M. Nei (1987): merge two that are near each other and far from the rest."""

import numpy as np

from core.compat.arithmetic import total
from core.scheme.shapes.merges import Merges
from core.support import progress
from core.support.arrays import Floats


def join_neighbours(distances: Floats) -> Merges:
    steps = len(distances) - 1
    pairs, links, sides = np.empty((steps, 2), dtype=np.intp), np.empty(steps), np.empty((steps, 2))
    table, rows = distances.copy(), np.arange(steps + 1)  # both shrink as clusters merge
    np.fill_diagonal(table, 0)
    sums, repeats = np.array(list(map(total, table))), np.tri(steps + 1, dtype=bool)
    for step in range(steps - 1):
        count = len(rows)
        apart = sums / (count - 2)
        scores = table - apart[:, np.newaxis]
        scores -= apart
        np.putmask(scores, repeats[:count, :count] | np.isnan(scores), np.inf)
        lower, higher = divmod(max(1, int(scores.argmin())), count)
        link, lead = table[lower, higher], (apart[lower] - apart[higher]) / 2
        pairs[step], links[step], sides[step] = rows[[lower, higher]], link, (link / 2 + lead, link / 2 - lead)
        if count > 3:  # as in Weka, the last two keep the distance that they had
            new = (table[lower] + table[higher] - link) / 2
            new[[lower, higher]] = 0
            sums += new - table[lower] - table[higher]
            table[lower], table[:, lower], sums[lower] = new, new, total(new)
        table, sums = np.delete(np.delete(table, higher, 0), higher, 1), np.delete(sums, higher)
        rows = np.delete(rows, higher)
        progress.report(1 - (count / (steps + 1)) ** 3)
    if steps:
        is_single = ~np.isin(rows, pairs[:-1])
        shares = (1, 0) if is_single[0] else (0, 1) if is_single[1] else (0.5, 0.5)
        pairs[-1], links[-1], sides[-1] = rows, table[0, 1], table[0, 1] * np.array(shares)
    return Merges(pairs, links, sides)
