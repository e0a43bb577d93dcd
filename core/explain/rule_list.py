"""A rule learner's rules, as a table."""

import math

from core.documents.blocks import Document, Equation, Heading, Paragraph, Table
from core.documents.maths import Rich, Strong, amount, joined
from core.explain.rules import if_then, which_rules
from core.scheme.shapes.rule_list import RuleList
from core.support.errors import counted


def rule_list_working(rules: RuleList, most: int | None = None, skipped: int = 0) -> Document:
    """In order; but only `most` of them, after the `skipped` ones."""
    lines, outcome = rules.lines, rules.header.class_attribute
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
