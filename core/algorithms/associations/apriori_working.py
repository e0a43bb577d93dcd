"""Apriori's working: the candidates and the large item sets, level by level."""

from core.algorithms.associations.apriori import Apriori
from core.algorithms.associations.item_sets import PRUNED, Level, LevelTrace, Trace
from core.algorithms.associations.search import Search
from core.algorithms.associations.search_working import best_rule_working, support_working
from core.dataset.table import Dataset
from core.documents.blocks import Document, Heading, Mark, Paragraph, Table, row_marks
from core.documents.maths import figure
from core.explain.hooks import associations_working
from core.explain.item_sets import braced
from core.scheme.kinds.associator import Associations
from core.support.errors import counted

_EXAMPLES = 20  # of a level that is too long to list whole
_MOST_CLASSES = 6
_METHOD = (
    "Each level comes from the one before. Join: two large sets that differ only in their last item make a candidate, "
    "unless those items are labels of one attribute. Prune: a candidate with a subset that is not large cannot be "
    "large itself. Count: the rest are looked for in the data. Textbooks call the counted candidates of two "
    "items C2, and the large (or frequent) ones among them L2."
)


@associations_working.register
def _working(scheme: Apriori, data: Dataset, found: Associations, cycle: int = -1, most: int | None = None) -> Document:
    search = scheme.search(data)
    chosen = found.cycles[cycle]
    traces: dict[str, Trace] = {}
    rules = search.rules(search.item_sets(chosen.needed, traces))
    document = support_working(scheme, search, found, chosen)
    document += [
        Heading("Item sets, level by level"),
        Paragraph(f"Here a set is large if at least {chosen.needed} of the {counted(len(data), 'row')} hold it."),
        Paragraph(_METHOD),
    ]
    for name, trace in list(traces.items())[:_MOST_CLASSES]:
        for size, notes in enumerate(trace, 1):
            title = f"Level {size}" + (f", rows with {name}" if name else "") + f": C{size} and L{size}"
            document += _level(search, notes, chosen.needed, title, most)
    if len(traces) > _MOST_CLASSES:
        document.append(Paragraph(f"{len(traces) - _MOST_CLASSES} more classes were searched in the same way.", True))
    return [*document, *best_rule_working(scheme, search, rules, chosen.needed)]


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
