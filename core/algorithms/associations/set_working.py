"""The working of one item set: each way to cut it into a rule."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from core.algorithms.associations.apriori import Apriori
from core.algorithms.associations.apriori_search import critical_value
from core.algorithms.associations.item_sets import large_item_sets
from core.algorithms.associations.items import Items, intersections, row_counts
from core.algorithms.associations.rules import CandidateRules, candidate_rules, chi_squared, rules_named
from core.algorithms.associations.search import Search
from core.documents.blocks import Document, Mark, Paragraph, Table, row_marks
from core.documents.maths import amount, figure
from core.explain.item_sets import braced
from core.scheme.kinds.associator import Associator
from core.support.errors import OptionError, counted, did_you_mean, listed

_LARGEST_SET_CUT = 8  # items, which give 254 rules


def rules_of_set(scheme: Associator, search: Search[object], names: Sequence[str], needed: int) -> Document:
    """Every rule that the set of these items gives, kept or not."""
    items = _items_called(search.items, names)
    size = len(items.members)
    every_item = np.arange(size)
    count = int(row_counts(intersections(items.bits(every_item), every_item[np.newaxis]))[0])
    held = f"{braced(items.names)} is in {count} of the {counted(search.rows, 'row')}."
    if count < needed:
        return [Paragraph(f"{held} A large set needs {needed}, so this one gives no rules.")]
    if size == 1:
        return [Paragraph(f"{held} A rule needs an item on each side, so one item gives none.")]
    if size > _LARGEST_SET_CUT:
        return [Paragraph(f"{held} It can be cut into {2**size - 2:,} rules, which are too many to list.")]
    levels = large_item_sets(items, needed)
    every = CandidateRules.joined(list(candidate_rules(levels, by_consequence=True)))
    splits = every.take(np.arange(2 - 2**size, 0))  # the whole set's come last
    cut = rules_named(splits, 0, levels, items)
    kept = search.qualify(splits.counts)
    columns = {
        "Rule": [f"{', '.join(left)} ⇒ {', '.join(right)}" for left, right in zip(*cut[:2], strict=True)],
        "Rows with premise": list(map(str, cut.counts.premise)),
        search.metric.value: list(map(figure, search.metric.of(cut.counts, cut.rows))),
    }
    test = f"its {search.metric.word} is at least {amount(search.min_metric)}"
    if isinstance(scheme, Apriori) and scheme.significance_level > 0:
        columns["Chi-squared"] = list(map(figure, chi_squared(cut.counts, cut.rows)))
        test += f" and its chi-squared at least {figure(critical_value(scheme.significance_level))}"
    columns["Outcome"] = ["kept" if each else "dropped" for each in kept]
    marks = {cell: Mark.GOOD for line in np.flatnonzero(kept).tolist() for cell in row_marks(line, len(columns))}
    return [
        Paragraph(f"{held} Each way to cut a large set in two is a rule, which is kept if {test}."),
        Table(list(columns), list(zip(*columns.values(), strict=True)), marks),
    ]


def _items_called(items: Items, names: Sequence[str]) -> Items:
    """An attribute that gives just one item can stand for it, as bread does for bread=t."""
    owners = [items.data.attributes[item.attribute].name for item in items.members]
    places = set()
    for name in names:
        found = [at for at, each in enumerate(items.names) if each == name]
        found = found or [at for at, owner in enumerate(owners) if owner == name]
        if not found:
            raise OptionError(f"There is no item '{name}'.{did_you_mean(name, [*items.names, *owners])}")
        if len(found) > 1:
            raise OptionError(f"'{name}' gives the items {listed([items.names[at] for at in found])}. Name one.")
        places.add(found[0])
    return replace(items, members=[items.members[at] for at in sorted(places)])
