"""The working of an attribute's merit by ReliefF."""

import numpy as np

from core.algorithms.selection.relief import ReliefScorer
from core.dataset.attribute import Kind
from core.documents.blocks import Document, Equation, Heading, Paragraph, Table
from core.documents.maths import Fraction, Var, figure
from core.explain.hooks import merit_working
from core.support.errors import counted, shortened

_MOST_LINES = 30


@merit_working.register
def _by_neighbours(scorer: ReliefScorer, index: int, merit: float) -> Document:
    is_nominal = scorer.data.class_attribute.is_nominal
    totals = _hits_and_misses if is_nominal else _regression
    return [
        Paragraph(_rules(scorer, index)),
        *_first_probe(scorer, index),
        Heading(f"Over {counted(scorer.probe_count, 'probe')}", 3),
        *totals(scorer, index, merit),
    ]


def _rules(scorer: ReliefScorer, index: int) -> str:
    data = scorer.data
    attribute = data.attributes[index]
    rows = counted(scorer.evaluator.num_neighbours, "nearest row")
    text = f"Each probe is compared with its {rows}{' of each class' if data.class_attribute.is_nominal else ''}. "
    text += "Distance is the sum of the differences in all the attributes. "
    if attribute.kind is Kind.DATE:
        return f"{text}Dates do not differ: make them numbers to have them count."
    if attribute.is_nominal:
        text += "Two labels differ by 0 or 1"
        return text + (f", and a missing one by 1 − 1/{len(attribute.labels)}." if data.has_missing[index] else ".")
    text += "Two numbers differ by their gap as a share of the attribute's range."
    return text + (" A missing one lies at the further end." if data.has_missing[index] else "")


def _first_probe(scorer: ReliefScorer, index: int) -> Document:
    data = scorer.data
    pairs = scorer.pairs
    if not len(pairs.places):
        return [Paragraph("No row that was drawn has a class.")]
    assert data.class_index is not None
    own = np.flatnonzero(pairs.places == pairs.places[0])
    columns = {"Distance": pairs.distances, "Difference": scorer.differences(index)}
    shares = pairs.weights / pairs.divisors
    if data.class_attribute.is_nominal:
        columns |= {"Weight": shares * scorer.factors, "Adds": scorer.terms(index) + 0.0}
        remark = "The weights of the hits, which have the probe's class, add up to −1, and those of the misses to 1."
        remark += " A common class has more of that than a rare one." if data.class_count > 2 else ""
    else:
        columns |= {"Class difference": scorer.differences(data.class_index), "Weight": shares}
        remark = "The weights of a probe's neighbours add up to 1."
    if len(own) > _MOST_LINES:
        remark += f" These are the first {_MOST_LINES} neighbours of {len(own)}."

    def cells(row: int) -> list[str]:
        pair = (index, data.index_of(data.class_attribute.name))
        return [data.row_name(row), *(shortened(data.attributes[at].text(data.column(at)[row]), 20) for at in pair)]

    name, value, label = cells(int(scorer.probes[0]))
    rows = [
        [*cells(int(pairs.neighbours[each])), *(figure(values[each]) for values in columns.values())]
        for each in own[:_MOST_LINES]
    ]
    return [
        Heading(f"The first probe: row {name}, with the value {value} and the class {label}", 3),
        Table(["Neighbour", "Value", "Class", *columns], rows),
        Paragraph(remark, aside=True),
    ]


def _hits_and_misses(scorer: ReliefScorer, index: int, merit: float) -> Document:
    terms = np.abs(scorer.terms(index))
    misses = figure(terms[scorer.factors > 0].sum())
    hits = figure(terms[scorer.factors < 0].sum())
    numbers = Fraction(f"{misses} − {hits}", str(scorer.probe_count))
    return [
        Equation("Gain", "Σ weight × difference from a miss", "", misses),
        Equation("Loss", "− Σ weight × difference from a hit", "", hits),
        Equation("Merit", Fraction("gain − loss", "probes"), numbers, figure(merit)),
    ]


def _regression(scorer: ReliefScorer, index: int, merit: float) -> Document:
    sums = scorer.sums(index)
    if not sums[1]:
        return [Paragraph("The class never differs between a probe and its neighbours, so every merit is 0.")]
    own, target, both = map(figure, sums)
    a, b, c = map(Var, "ABC")
    formula = Fraction(b, c), " − ", Fraction((a, " − ", b), ("probes − ", c))
    numbers = Fraction(both, target), " − ", Fraction(f"{own} − {both}", f"{scorer.probe_count} − {target}")
    return [
        Equation(a, "Σ weight × difference", "", own),
        Equation(b, "Σ weight × difference × class difference", "", both),
        Equation(c, "Σ weight × class difference", "", target),
        Equation("Merit", formula, numbers, figure(merit)),
        Paragraph("That is how much the attribute differs where the class does, less where it does not.", aside=True),
    ]
