"""The working behind association rules: the cycles, the item sets level by level, and a rule's metrics."""

from collections.abc import Sequence
from typing import cast

from core.algorithms.associations.apriori import Apriori
from core.algorithms.associations.bought import dropped_label, likely_bought
from core.algorithms.associations.item_sets import PRUNED, Level, LevelTrace, Trace
from core.algorithms.associations.search import ALL_RULES, LevelWiseAssociator, Search
from core.algorithms.associations.set_working import rules_of_set
from core.dataset.table import Dataset
from core.documents.blocks import Document, Heading, Mark, Paragraph, Suggestion, Table, row_marks
from core.documents.maths import amount, figure
from core.explain.association_rule import rule_working
from core.explain.hooks import associations_working
from core.explain.item_sets import MOST_SETS, LargeSet, braced, item_set_working, large_sets
from core.scheme.base import Family
from core.scheme.changes import Change
from core.scheme.kinds.associator import Associations, Associator, Cycle
from core.support.errors import OptionError, counted

_MOST_CYCLES = 25
_EXAMPLES = 20  # of a level that is too long to list whole
_MOST_CLASSES = 6
_LARGEST_SET_CUT = 5  # items, which give 30 rules
_METHOD = (
    "Each level comes from the one before. Join: two large sets that differ only in their last item make a candidate, "
    "unless those items are labels of one attribute. Prune: a candidate with a subset that is not large cannot be "
    "large itself. Count: the rest are looked for in the data. Textbooks call the counted candidates of two "
    "items C2, and the large (or frequent) ones among them L2."
)
_OTHER_SETS = "That is the set of rule 1. For any other, click it on the page Item sets, or give -item-set."


@associations_working.register
def _working(
    scheme: LevelWiseAssociator, data: Dataset, found: Associations, cycle: int = -1, most: int | None = None
) -> Document:
    search = scheme.search(data)
    chosen = found.cycles[cycle]
    traces: dict[str, Trace] = {}
    rules = search.rules(search.item_sets(chosen.needed, traces))
    document = [*_label_offer(scheme, search), *_count_offer(scheme, search, found.cycles[-1])]
    document += _cycles(search, found.cycles, chosen)
    document += [
        Heading("Item sets, level by level"),
        Paragraph(f"Here a set is large if at least {chosen.needed} of the {counted(len(data), 'row')} hold it."),
        Paragraph(_METHOD),
    ]
    if not isinstance(scheme, Apriori):
        document.append(Paragraph("An FP-tree would give these same large sets without making candidates.", True))
    for name, trace in list(traces.items())[:_MOST_CLASSES]:
        for size, notes in enumerate(trace, 1):
            title = f"Level {size}" + (f", rows with {name}" if name else "") + f": C{size} and L{size}"
            document += _level(search, notes, chosen.needed, title, most)
    if len(traces) > _MOST_CLASSES:
        document.append(Paragraph(f"{len(traces) - _MOST_CLASSES} more classes were searched in the same way.", True))
    if rules.found:
        best = (*rules.premises[0], *rules.consequences[0])
        if "" in traces and len(best) <= _LARGEST_SET_CUT:
            document += [Heading("From an item set to its rules"), *rules_of_set(scheme, search, best, chosen.needed)]
            document.append(Paragraph(_OTHER_SETS, aside=True))
        document += rule_working(rules.table(), len(data), 0)
    return document


@large_sets.register
def _large_sets(scheme: LevelWiseAssociator, data: Dataset, found: Associations) -> list[LargeSet]:
    search = _plain_search(scheme, data)
    sets: list[LargeSet] = []
    for level in cast(list[Level], search.item_sets(found.cycles[-1].needed)):
        first = level.take(slice(MOST_SETS - len(sets)))
        sets += map(LargeSet, search.items.named(first.sets), first.counts.tolist())
    return sets


@item_set_working.register
def _set_working(scheme: LevelWiseAssociator, data: Dataset, found: Associations, names: Sequence[str]) -> Document:
    rules = rules_of_set(scheme, _plain_search(scheme, data), names, found.cycles[-1].needed)
    return [Heading("The rules of an item set"), *rules]


def _plain_search(scheme: LevelWiseAssociator, data: Dataset) -> Search[object]:
    if isinstance(scheme, Apriori) and scheme.car:
        raise OptionError("With car, a set gives just one rule, which concludes its class. The working lists the sets.")
    return scheme.search(data)


def _offer(scheme: Associator, text: str, action: str, **values: object) -> Document:
    return [Suggestion(text, action=action, change=Change(Family.ASSOCIATOR, type(scheme), values))]


def _label_offer(scheme: Associator, search: Search[object]) -> Document:
    text = search.label_warning()
    if search.bought_label:
        return [Paragraph(text)] if text else []
    attributes = search.items.data.attributes
    label = dropped_label(search.items)[0] if text else likely_bought(attributes[0].labels)
    if not text and not search.dropping and all(len(each.labels) == 2 and label in each.labels for each in attributes):
        text = (
            f"Both labels of each attribute make items. If '{label}' means bought, set boughtLabel (-bought {label})."
        )
    return _offer(scheme, text, f"Take '{label}' as bought", bought_label=label) if text else []


def _count_offer(scheme: Associator, search: Search[object], last: Cycle) -> Document:
    count = search.typed_count
    if search.wanted == ALL_RULES or (last.needed == count and last.rules <= search.wanted):
        return []
    text = search.early_stop(last) or (
        f"A textbook lists every rule with a support of at least {amount(search.typed_support)}, which takes "
        f"{counted(count, 'row')}. For those, set minCount (-min-count {count})."
    )
    return _offer(scheme, text, f"List every rule with {counted(count, 'row')} or more", min_count=count)


def _cycles(search: Search[object], cycles: tuple[Cycle, ...], chosen: Cycle) -> Document:
    good = f"rules whose {search.metric.word} is at least {amount(search.min_metric)}"
    if search.min_count:
        support = f"{search.min_count} / {search.rows} = {figure(chosen.support)}"
        text = f"A count of {search.min_count} is a support of {support}. It gives {chosen.rules} {good}."
        return [Heading("Support"), Paragraph(text)]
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
            rows.append([braced(names), "", "", f"pruned: {braced(names[:place] + names[place + 1 :])} is not large"])
        else:
            rows.append(
                [
                    braced(names),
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
    size = candidates.sets.shape[1]
    if notes.pruned:
        document.append(_named_sets(f"After pruning, C{size}", search, candidates.take(candidates.counts != PRUNED)))
    return [*document, _named_sets(f"L{size}", search, candidates.take(candidates.counts >= needed))]


def _named_sets(name: str, search: Search[object], level: Level) -> Paragraph:
    if len(level.sets) > _EXAMPLES:
        return Paragraph(f"{name} has {len(level.sets)} sets.")
    sets = [braced(names) for names in search.items.named(level.sets)]
    return Paragraph(f"{name} = {braced(sets)}" if sets else f"{name} is empty, so the search ends.")
