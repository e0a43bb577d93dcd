"""The working behind association rules: the cycles, the item sets level by level, and a rule's metrics."""

from dataclasses import replace

import numpy as np

from core.algorithms.associations.apriori import Apriori
from core.algorithms.associations.apriori_search import critical_value
from core.algorithms.associations.item_sets import PRUNED, Level, LevelTrace, Trace, large_item_sets
from core.algorithms.associations.rules import CandidateRules, candidate_rules, chi_squared, rules_named
from core.algorithms.associations.search import LevelWiseAssociator, Search
from core.dataset.table import Dataset
from core.documents.blocks import Document, Heading, Mark, Paragraph, Table, row_marks
from core.documents.maths import amount, figure
from core.explain.association_rule import rule_working
from core.explain.hooks import associations_working
from core.scheme.kinds.associator import Associations, Associator, Cycle
from core.scheme.shapes.association_rules import Rules
from core.support.errors import counted

_MOST_CYCLES = 25
_EXAMPLES = 20  # of a level that is too long to list whole
_MOST_CLASSES = 6
_LARGEST_SET_CUT = 5  # items, which give 30 rules
_METHOD = (
    "Each level comes from the one before. Join: two large sets that differ only in their last item make a candidate, "
    "unless those items are labels of one attribute. Prune: a candidate with a subset that is not large cannot be "
    "large itself. Count: the rest are looked for in the data."
)


@associations_working.register
def _working(
    scheme: LevelWiseAssociator, data: Dataset, found: Associations, cycle: int = -1, most: int | None = None
) -> Document:
    search = scheme.search(data)
    chosen = found.cycles[cycle]
    traces: dict[str, Trace] = {}
    rules = search.rules(search.item_sets(chosen.needed, traces))
    document = _cycles(search, found.cycles, chosen)
    document += [
        Heading("Item sets, level by level"),
        Paragraph(f"Here a set is large if at least {chosen.needed} of the {counted(len(data), 'row')} hold it."),
        Paragraph(_METHOD),
    ]
    if not isinstance(scheme, Apriori):
        document.append(Paragraph("An FP-tree would give these same large sets without making candidates.", True))
    for name, trace in list(traces.items())[:_MOST_CLASSES]:
        for size, notes in enumerate(trace, 1):
            title = f"Level {size}" + (f", rows with {name}" if name else "")
            document += _level(search, notes, chosen.needed, title, most)
    if len(traces) > _MOST_CLASSES:
        document.append(Paragraph(f"{len(traces) - _MOST_CLASSES} more classes were searched in the same way.", True))
    if rules.found:
        if "" in traces:
            document += _rules_of_best_set(scheme, search, rules, chosen.needed)
        document += rule_working(rules.table(), len(data), 0)
    return document


def _cycles(search: Search[object], cycles: tuple[Cycle, ...], chosen: Cycle) -> Document:
    good = f"rules whose {search.metric.word} is at least {amount(search.min_metric)}"
    if len(cycles) == 1:
        return [Heading("Support"), Paragraph(f"One cycle, at {amount(chosen.support)}, found {chosen.rules} {good}.")]
    ending = "There were enough." if cycles[-1].rules >= search.wanted else "It reached its lower bound first."
    end = max(cycles.index(chosen) + 1, _MOST_CYCLES)
    shown = list(enumerate(cycles, 1))[end - _MOST_CYCLES : end]
    rows = [[str(number), amount(each.support), str(each.needed), str(each.rules)] for number, each in shown]
    marks = row_marks([each for _, each in shown].index(chosen), 4)
    return [
        Heading("Lowering the support"),
        Paragraph(f"The minimum support falls in each cycle, until there are {search.wanted} {good}. {ending}"),
        Table(["Cycle", "Minimum support", "Rows needed", "Rules"], rows, marks),
    ]


def _level(search: Search[object], notes: LevelTrace, needed: int, title: str, most: int | None) -> Document:
    candidates = Level.joined(notes.first).take(slice(most))
    if len(candidates.sets) < notes.joined:
        candidates = candidates.take(slice(_EXAMPLES))
    rows = []
    marks: dict[tuple[int, int], Mark] = {}
    for line, (names, count) in enumerate(zip(search.items.named(candidates.sets), candidates.counts, strict=True)):
        if count == PRUNED:
            place = int(candidates.subsets[line].argmin())
            rows.append([_braced(names), "", "", f"pruned: {_braced(names[:place] + names[place + 1 :])} is not large"])
        else:
            rows.append(
                [
                    _braced(names),
                    str(count),
                    figure(count / search.rows),
                    "large" if count >= needed else "too few rows",
                ]
            )
        if count >= needed:
            marks |= row_marks(line, 4, Mark.GOOD)
    if candidates.sets.shape[1] == 1:
        tally = counted(notes.joined, "item")
    else:
        tally = f"{counted(notes.joined, 'candidate')}: {notes.pruned} pruned, {notes.joined - notes.pruned} counted"
    document: Document = [
        Heading(title, 3),
        Paragraph(f"{tally}, {notes.large} large."),
        Table(["Item set", "Rows", "Support", "Outcome"], rows, marks),
    ]
    if len(rows) < notes.joined:
        document.append(Paragraph(f"These are the first {len(rows)}.", aside=True))
    return document


def _rules_of_best_set(scheme: Associator, search: Search[object], rules: Rules, needed: int) -> Document:
    """Every rule that the best rule's item set gives."""
    names = {*rules.premises[0], *rules.consequences[0]}
    if len(names) > _LARGEST_SET_CUT:
        return []
    members = zip(search.items.members, search.items.names, strict=True)
    items = replace(search.items, members=[item for item, name in members if name in names])
    levels = large_item_sets(items, needed)
    every = CandidateRules.joined(list(candidate_rules(levels, by_consequence=True)))
    splits = every.take(np.arange(2 - 2 ** len(levels), 0))  # the whole set's come last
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
    whole = f"{_braced(tuple(items.names))}, which {counted(int(cut.counts.both[0]), 'row holds', 'rows hold')}"
    return [
        Heading("From an item set to its rules"),
        Paragraph(f"Each way to cut a large set in two is a rule, which is kept if {test}. Rule 1 comes from {whole}."),
        Table(list(columns), list(zip(*columns.values(), strict=True)), marks),
    ]


def _braced(names: tuple[str, ...]) -> str:
    return "{" + ", ".join(names) + "}"
