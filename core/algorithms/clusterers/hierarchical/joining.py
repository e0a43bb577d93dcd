"""Neighbour joining, after N. Saitou and M. Nei (1987): merge two that are near each other and far from the rest."""

import numpy as np

from core.compat.arithmetic import total
from core.scheme.shapes.merges import Merges
from core.support import progress
from core.support.arrays import Floats


def join_neighbours(distances: Floats, tables: list[Floats] | None = None) -> Merges:
    """`tables` gets the distances between clusters before each merge."""
    steps = len(distances) - 1
    pairs = np.empty((steps, 2), dtype=np.intp)
    links = np.empty(steps)
    branches = np.empty((steps, 2))
    table, rows = distances.copy(), np.arange(steps + 1)  # both shrink as clusters merge
    np.fill_diagonal(table, 0)
    sums = np.array(list(map(total, table)))
    repeats = np.tri(steps + 1, dtype=bool)
    for step in range(steps - 1):
        if tables is not None:
            tables.append(table.copy())
        count = len(rows)
        divergences = sums / (count - 2)
        scores = table - divergences[:, np.newaxis]
        scores -= divergences
        np.putmask(scores, repeats[:count, :count] | np.isnan(scores), np.inf)
        lower, higher = divmod(max(1, int(scores.argmin())), count)
        link = table[lower, higher]
        offset = (divergences[lower] - divergences[higher]) / 2
        pairs[step] = rows[[lower, higher]]
        links[step] = link
        branches[step] = link / 2 + offset, link / 2 - offset
        if count > 3:  # as in Weka, the last two keep the distance that they had
            new = (table[lower] + table[higher] - link) / 2
            new[[lower, higher]] = 0
            sums += new - table[lower] - table[higher]
            table[lower] = table[:, lower] = new
            sums[lower] = total(new)
        table = np.delete(np.delete(table, higher, 0), higher, 1)
        sums = np.delete(sums, higher)
        rows = np.delete(rows, higher)
        progress.report(1 - (count / (steps + 1)) ** 3)
    if tables is not None:
        tables.append(table)
    if steps:
        is_single = ~np.isin(rows, pairs[:-1])
        shares = (1, 0) if is_single[0] else (0, 1) if is_single[1] else (0.5, 0.5)
        pairs[-1] = rows
        links[-1] = table[0, 1]
        branches[-1] = table[0, 1] * np.array(shares)
    return Merges(pairs, links, branches)
