"""What the workings of Apriori and FPGrowth share: the cycles, the large item sets, and the rules that they give."""

from collections.abc import Sequence
from typing import Any, cast

from core.algorithms.associations.apriori import Apriori
from core.algorithms.associations.bought import dropped_label, likely_bought
from core.algorithms.associations.item_sets import Level
from core.algorithms.associations.search import ALL_RULES, ItemSetAssociator, Search
from core.algorithms.associations.set_working import rules_of_set
from core.dataset.table import Dataset
from core.documents.blocks import Document, Heading, Paragraph, Suggestion, Table, row_marks
from core.documents.maths import amount, figure
from core.explain.association_rule import rule_working
from core.explain.item_sets import MOST_SETS, LargeSet, item_set_working, large_sets
from core.scheme.base import Family
from core.scheme.changes import Change
from core.scheme.kinds.associator import Associations, Associator, Cycle
from core.scheme.shapes.association_rules import Rules
from core.support.errors import OptionError, counted

_MOST_CYCLES = 25
_LARGEST_SET_CUT = 5  # items, which give 30 rules
_OTHER_SETS = "That is the set of rule 1. For any other, click it on the page Item sets, or give -item-set."


def support_working(scheme: Associator, search: Search[Any], found: Associations, chosen: Cycle) -> Document:
    """What comes before the item sets of the chosen cycle."""
    offers = [*_label_offer(scheme, search), *_count_offer(scheme, search, found.cycles[-1])]
    return [*offers, *_cycles(search, found.cycles, chosen)]


def best_rule_working(scheme: Associator, search: Search[Any], rules: Rules, needed: int) -> Document:
    """What comes after them."""
    if not rules.found:
        return []
    document: Document = []
    best = (*rules.premises[0], *rules.consequences[0])
    if not _has_class_rules(scheme) and len(best) <= _LARGEST_SET_CUT:
        document += [Heading("From an item set to its rules"), *rules_of_set(scheme, search, best, needed)]
        document.append(Paragraph(_OTHER_SETS, aside=True))
    return [*document, *rule_working(rules.table(), search.rows, 0)]


def _has_class_rules(scheme: Associator) -> bool:
    return isinstance(scheme, Apriori) and scheme.car


@large_sets.register
def _large_sets(scheme: ItemSetAssociator, data: Dataset, found: Associations) -> list[LargeSet]:
    search = _plain_search(scheme, data)
    sets: list[LargeSet] = []
    for level in cast(list[Level], search.item_sets(found.cycles[-1].needed)):
        first = level.take(slice(MOST_SETS - len(sets)))
        sets += map(LargeSet, search.items.named(first.sets), first.counts.tolist())
    return sets


@item_set_working.register
def _set_working(scheme: ItemSetAssociator, data: Dataset, found: Associations, names: Sequence[str]) -> Document:
    rules = rules_of_set(scheme, _plain_search(scheme, data), names, found.cycles[-1].needed)
    return [Heading("The rules of an item set"), *rules]


def _plain_search(scheme: ItemSetAssociator, data: Dataset) -> Search[Any]:
    if _has_class_rules(scheme):
        raise OptionError("With car, a set gives just one rule, which concludes its class. The working lists the sets.")
    return scheme.search(data)


def _offer(scheme: Associator, text: str, action: str, **values: object) -> Document:
    return [Suggestion(text, action=action, change=Change(Family.ASSOCIATOR, type(scheme), values))]


def _label_offer(scheme: Associator, search: Search[Any]) -> Document:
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


def _count_offer(scheme: Associator, search: Search[Any], last: Cycle) -> Document:
    count = search.typed_count
    if search.wanted == ALL_RULES or (last.needed == count and last.rules <= search.wanted):
        return []
    text = search.early_stop(last) or (
        f"A textbook lists every rule with a support of at least {amount(search.typed_support)}, which takes "
        f"{counted(count, 'row')}. For those, set minCount (-min-count {count})."
    )
    return _offer(scheme, text, f"List every rule with {counted(count, 'row')} or more", min_count=count)


def _cycles(search: Search[Any], cycles: tuple[Cycle, ...], chosen: Cycle) -> Document:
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
