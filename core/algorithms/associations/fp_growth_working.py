"""FPGrowth's working: the order of the items, the FP-tree, and each item's conditional pattern base and tree."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import compress, islice

import numpy as np

from core.algorithms.associations.fp_growth import FPGrowth
from core.algorithms.associations.fp_steps import Step, joined
from core.algorithms.associations.fp_tree import PatternBases
from core.algorithms.associations.items import Items
from core.algorithms.associations.search_working import best_rule_working, support_working
from core.dataset.table import Dataset
from core.documents.blocks import Document, Figure, Heading, Mark, Paragraph, Table, row_marks
from core.documents.maths import Strong, figure
from core.explain.hooks import associations_working
from core.scheme.kinds.associator import Associations
from core.support.errors import counted

_MOST_LINES = 30  # of a table, and paths or sets in a list
_EXAMPLE_ROWS = 10  # of a table that is too long to list whole
_MOST_IN_A_CELL = 8
_MOST_WORKED = 16  # items
_MOST_IN_BRIEF = 4
_MOST_LATER_STEPS = 15
_BUILDING = (
    "Each ordered row is a path down from the root. Where it starts like an earlier row it shares that row's nodes, "
    "and adds 1 to their counts. Where it differs it makes new ones."
)
_MINING = (
    "Take the items from the foot of the header table upwards. An item's conditional pattern base is the path above "
    "each of its nodes, with the count of that node. Treat those paths as rows: the items that are frequent in them "
    "make its conditional FP-tree, and each of them makes a frequent set with it."
)


@associations_working.register
def _working(
    scheme: FPGrowth, data: Dataset, found: Associations, cycle: int = -1, most: int | None = None
) -> Document:
    search = scheme.search(data)
    chosen = found.cycles[cycle]
    needed = chosen.needed
    # The report orders equal counts as Weka does, backwards by name. Textbooks do not, and the sets are the same.
    items = replace(search.items, members=sorted(search.items.members, key=lambda item: (-item.rows, item.attribute)))
    first = Step(PatternBases.of_rows(items, needed), _names(items, scheme), needed, search.most_items, len(data))
    document = [*support_working(scheme, search, found, chosen), *_item_counts(items, first, most or _MOST_LINES)]
    if first.item_count:
        document += [*_ordered_rows(items, first, most or _MOST_LINES), *_whole_tree(first)]
        document += _mining(first, _MOST_IN_BRIEF if most else _MOST_WORKED)
    return [*document, *best_rule_working(scheme, search, search.rules(search.item_sets(needed)), needed)]


def _names(items: Items, scheme: FPGrowth) -> list[str]:
    """Just bread for bread=t, where no other label could be meant."""
    attributes = (items.data.attributes[item.attribute] for item in items.members)
    pairs = zip(attributes, items.names, strict=True)
    return [each.name if scheme.bought_label or len(each.labels) == 1 else name for each, name in pairs]


def _first_of(shown: int, total: int, noun: str) -> Document:
    return [Paragraph(f"These are the first {shown} of {total} {noun}.", aside=True)] if shown < total else []


def _counts_table(names: Sequence[str], counts: Sequence[int], step: Step, most: int) -> Document:
    rows = [
        [name, str(count), "frequent" if count >= step.needed else "dropped"]
        for name, count in islice(zip(names, counts, strict=True), most)
    ]
    marks = {cell: Mark.GOOD for line, row in enumerate(rows) if row[-1] == "frequent" for cell in row_marks(line, 3)}
    return [Table(["Item", "Count", "Outcome"], rows, marks), *_first_of(len(rows), len(names), "items")]


def _item_counts(items: Items, first: Step, most: int) -> Document:
    text = (
        f"Here an item or a set is frequent (Weka says large) if at least {first.needed} of the "
        f"{counted(first.rows, 'row')} hold it, a support of {figure(first.needed / first.rows)}. "
    )
    if first.item_count:
        text += "The frequent items are put in order of falling count. Equal counts keep the order of the attributes."
    else:
        text += "No item is, so there is no tree to build."
    table = _counts_table(first.names, items.counts.tolist(), first, most)
    return [Heading("Counting the items"), Paragraph(text), *table]


def _ordered_rows(items: Items, first: Step, most: int) -> Document:
    most = most if first.rows <= most else _EXAMPLE_ROWS
    held = np.array([items.rows_with(item)[:most].copy() for item in items.members]).T
    as_given = items.attributes.argsort()

    rows = [
        [
            items.data.row_name(row),
            joined(first.named(as_given[has[as_given]])),
            joined(list(compress(first.names, has[: first.item_count]))),
        ]
        for row, has in enumerate(held)
    ]
    table = Table(["Row", "Items", "Frequent items, in order"], rows)
    return [Heading("Ordering each row"), table, *_first_of(len(rows), first.rows, "rows")]


def _drawn(step: Step, caption: str) -> Document:
    picture = step.picture()
    document: Document = [Figure(picture, caption, picture.outline())]
    if (shown := len(picture.labels) - 1) < step.node_count:
        text = f"Of its {step.node_count} nodes, these are the {shown} with the highest counts. … marks a cut branch."
        document.append(Paragraph(text, aside=True))
    return document


def _whole_tree(first: Step) -> Document:
    size = f"The {counted(len(first.base.items), 'item')} in the rows take {counted(first.node_count, 'node')}."
    caption = "The header table and the FP-tree. Dashed node-links join the nodes of one item."
    return [Heading("The FP-tree"), Paragraph(f"{_BUILDING} {size}"), *_drawn(first, caption)]


def _mining(first: Step, most: int) -> Document:
    document: Document = [Heading("Mining the tree")]
    if not first.can_grow:
        return [*document, Paragraph("maxNumberOfItems is 1, so the frequent items are the only sets.")]
    document.append(Paragraph(_MINING))
    if first.most_items:
        document.append(Paragraph(f"No set grows past {first.most_items} items (maxNumberOfItems).", aside=True))
    lines = list(reversed(range(first.item_count)))
    if len(lines) > most:
        del lines[most // 2 : -most // 2]
        text = f"Of the {first.item_count} items, these are the {most // 2} at each end of the header table."
        document.append(Paragraph(text, aside=True))
    steps = list(map(first.step_of, lines))
    document += _steps_table("Item", steps, with_later=True)
    return [*document, *(block for step in steps for block in _item_step(step))]


def _steps_table(heading: str, steps: Sequence[Step], with_later: bool) -> Document:
    """Nothing, if a pattern base is too long for a cell."""
    most = _MOST_IN_A_CELL
    if any(len(step.base.counts) > most for step in steps):
        return []
    rows = [
        [", ".join(step.suffix), step.base_text(most), step.tree_text(most), step.sets_text(most, with_later)]
        for step in steps
    ]
    return [Table([heading, "Conditional pattern base", "Conditional FP-tree", "Frequent sets generated"], rows)]


def _item_step(step: Step) -> Document:
    (name,) = step.suffix
    document: Document = [Heading(f"Sets that end in {name}", 3)]
    alone = f"{{{name}: {step.rows}}}"
    title = Strong("Frequent sets: ")
    if not len(step.base.items):
        text = f"No item is above {name}, so its conditional pattern base is empty."
        return [*document, Paragraph(text), Paragraph((title, alone))]
    counts = step.base.item_counts()[0].astype(np.intp)
    present = np.flatnonzero(counts)
    document.append(Paragraph((Strong("Conditional pattern base: "), step.base_text(_MOST_LINES))))
    document += _counts_table(step.named(present), counts[present].tolist(), step, _MOST_LINES)
    if not step.item_count:
        text = f"No count reaches {step.needed}, so the conditional FP-tree is empty."
        return [*document, Paragraph(text), Paragraph((title, alone))]
    document.append(Paragraph(Strong("Conditional FP-tree:")))
    document += _drawn(step, f"The conditional FP-tree of {name}.")
    if len(step.leaves) > 1 and step.can_grow:
        document.append(Paragraph("This tree branches, so it is mined in the same way, for longer suffixes."))
        later = list(islice(step.later_steps(), _MOST_LATER_STEPS + 1))
        document += _steps_table("Suffix", later[:_MOST_LATER_STEPS], with_later=False)
        if len(later) > _MOST_LATER_STEPS and isinstance(document[-1], Table):
            document.append(Paragraph(f"These are the first {_MOST_LATER_STEPS} suffixes.", aside=True))
    elif step.item_count > 1 and step.can_grow:
        text = f"This tree is a single path. Any choice of its nodes makes a set with {name}, at their lowest count."
        document.append(Paragraph(text))
    return [*document, Paragraph((title, f"{alone}, {step.sets_text(_MOST_LINES)}"))]
