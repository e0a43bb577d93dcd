"""A rule learner's rules, and which of them a case meets."""

import math
from itertools import islice

from core.arrays import Floats
from core.classifiers.base import Model
from core.classifiers.rules.rule_list import Condition, Rule, RuleListModel
from core.dataset.table import Dataset
from core.documents.blocks import Document, Equation, Heading, Mark, Paragraph, Table, row_marks
from core.documents.maths import Rich, Strong, Var, amount, figure, joined, share
from core.errors import counted, shortened
from core.explain.rules import if_then, which_rules

_MOST_TRIED = 40


def has_rule_list(model: Model) -> bool:
    return next(model.rule_lines(), None) is not None


def rule_list_working(model: Model, most: int | None = None, skipped: int = 0) -> Document:
    """In order; but only `most` of them, after the `skipped` ones. Nothing if the model is no list of rules."""
    lines, outcome = list(model.rule_lines()), model.header.class_attribute
    if not lines:
        return []
    has_counts = not math.isnan(lines[0].covered)
    rows: list[list[Rich]] = []
    for number, line in enumerate(lines[skipped:][:most], skipped + 1):
        conclusion = f"{outcome.name} = {outcome.labels[line.label]}"
        is_default = number > 1 and not line.conditions
        rule = (Strong("OTHERWISE "), conclusion) if is_default else if_then(line.conditions, conclusion)
        rows.append([str(number), rule, *([amount(line.covered), amount(line.wrong)] if has_counts else [])])
    order = "They are tried in order, and the first that fits decides."
    if has_counts:
        order += " So a rule counts only the training rows that those above it leave."
    document: Document = [
        Heading("Rules"),
        Paragraph(f"{counted(len(lines), 'rule')}. {order if len(lines) > 1 else ''}".strip()),
        Table(["No.", "Rule", *(["Rows", "Wrong"] if has_counts else [])], rows),
    ]
    document += which_rules(skipped, len(rows), len(lines))
    if has_counts:
        covered = [line.covered for line in lines]
        terms = joined(" + ", map(amount, covered)) if len(lines) > 1 else ""
        document.append(Equation("Training rows covered", "", terms, amount(sum(covered))))
        if any(round(each, 6) % 1 for each in covered):
            remark = "Counts are sums of weights. In PART, a row that lacks a tested value is shared among the rules."
            document.append(Paragraph(remark, aside=True))
    return document


def firing_working(model: RuleListModel, case: Dataset, answer: Floats) -> Document:
    """The rules in turn, down to the last that takes a part of the case."""
    shares, labels = model.shares(case), case.class_attribute.labels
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
    best, rules = int(answer.argmax()), [model.rules[number] for number in shares]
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
