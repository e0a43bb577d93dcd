"""Which rule gives a row its prediction."""

import math
from itertools import islice

import numpy as np

from core.algorithms.classifiers.rules.one_r import OneRule
from core.algorithms.classifiers.rules.rule_list import Condition, Rule, RuleListModel
from core.algorithms.classifiers.rules.zero_r import ZeroRModel
from core.dataset.table import Dataset
from core.documents.blocks import Document, Equation, Heading, Mark, Paragraph, Table, row_marks
from core.documents.maths import Var, figure, joined, share
from core.explain.hooks import Query, because, prediction_working
from core.support.arrays import Floats
from core.support.errors import shortened

_MOST_TRIED = 40


@prediction_working.register
def _zero_r(model: ZeroRModel, query: Query) -> Document:
    if model.header.class_attribute.is_nominal:
        shares = "These are the shares of the classes in training, each count starting at 1."
        return because(f"ZeroR ignores the values. {shares}")
    return because("ZeroR ignores the values, and predicts the mean of the training rows.")


@prediction_working.register
def _one_r(model: OneRule, query: Query) -> Document:
    values = query.row.column(model.attribute)
    opening = f"OneR looks only at {model.header.attributes[model.attribute].name}."
    line = "?" if np.isnan(values[0]) else model.conditions[model.branches(values)[0]]
    if line == "?" and not model.saw_missing:
        return because(f"{opening} No training row lacked that value, so it names the first class.")
    return because(f"{opening} The first line of its rule that fits is: {line} -> {model.predict(query.row)[0]}")


@prediction_working.register
def _rules_in_turn(model: RuleListModel, query: Query) -> Document:
    """Down to the last rule that takes a part of the row."""
    case, answer, _ = query
    shares = model.shares(case)
    labels = case.class_attribute.labels
    if not shares:
        return [Paragraph("No rule covers it.")]
    passed = [number for number in range(max(shares)) if number not in shares]
    shown = sorted([*passed[-_MOST_TRIED:], *islice(shares, _MOST_TRIED)])
    rows, marks = list[list[str]](), dict[tuple[int, int], Mark]()
    for number in shown:
        rule = model.rules[number]
        if number in shares:
            marks |= row_marks(len(rows), 3)
        text = f"{' and '.join(model.tests(rule)) or 'anything'} → {shortened(labels[rule.label], 32)}"
        rows.append([str(number + 1), text, _outcome(rule, case, shares.get(number))])
    document: Document = [Heading("The rules in turn", 3), Table(["No.", "Rule", "Does it fit?"], rows, marks)]
    if len(shown) <= max(shares):
        document.append(Paragraph(f"That is {len(shown)} of the {max(shares) + 1} rules that were tried.", aside=True))
    return document + _probability(model, shares, answer)


def _outcome(rule: Rule, case: Dataset, part: float | None) -> str:
    def stated(condition: Condition) -> str:
        attribute, value = case.attributes[condition.attribute], case.column(condition.attribute)[0]
        text = "missing" if math.isnan(value) else attribute.text(value)
        return f"{shortened(attribute.name, 32)} is {shortened(text, 32)}"

    weakest = min(rule.conditions, key=lambda each: each.part_met(case.column(each.attribute))[0], default=None)
    if part is None:
        return f"No: {stated(weakest)}" if weakest else "No"
    if weakest and math.isnan(case.column(weakest.attribute)[0]):
        return f"In part: {stated(weakest)}. It takes {figure(part)}"
    return "Yes" if part == 1 else f"Yes. It takes the remaining {figure(part)}"


def _probability(model: RuleListModel, shares: dict[int, float], answer: Floats) -> Document:
    best = int(answer.argmax())
    rules = [model.rules[number] for number in shares]
    name = Var("P"), f"({shortened(model.header.class_attribute.labels[best], 24)})"
    if len(rules) == 1:
        if not (covered := rules[0].covered):
            return [Paragraph("No training row was left for this rule, so it gives no answer.")]
        formula = "the share of that class among the rule's training rows"
        return [Equation(name, formula, share(answer[best] * covered, covered), figure(answer[best]))]
    parts = zip(shares.values(), rules, strict=True)
    terms = joined(" + ", (f"{figure(part)} × {figure(rule.probabilities[best])}" for part, rule in parts))
    return [
        Paragraph("Where a value is missing, the case meets a condition in the share that the training rows did."),
        Equation(name, "Σ part × the rule's probability", terms, figure(answer[best])),
    ]
