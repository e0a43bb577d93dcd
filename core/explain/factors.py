"""The working behind a prediction of naive Bayes."""

import math

import numpy as np

from core.documents.blocks import Document, Equation, Heading, Paragraph, Table
from core.documents.maths import DECIMALS, Fraction, Rich, Sup, Var, amount, figure, joined, share, significant
from core.explain.hooks import Query
from core.scheme.shapes.factors import Factor
from core.support.arrays import Floats, Ints
from core.support.errors import shortened

_MOST_CLASSES = 5
_MOST_FACTORS = 25
_LEAST_LOG = -300


def factors_working(factors: list[Factor], query: Query, *, plain_counts: bool = False) -> Document:
    """`factors` has the prior, and then the likelihood of each value that is used."""
    introduction = "For each class: how common it is, and how likely each value of the case is within that class."
    remark = "Every count starts at 1 (Laplace's correction), so that no factor is 0."
    if plain_counts:
        remark = "The counts are plain, so a count of 0 rules its class out, whatever the other factors are."
    return product_working(factors, [factor_name(each) for each in factors], query, introduction, remark)


def product_working(factors: list[Factor], titles: list[str], query: Query, introduction: str, remark: str) -> Document:
    """For any model whose score for a class is a product. The first factor is always listed."""
    labels = query.row.class_attribute.labels
    probabilities = query.distribution
    shown = np.sort(np.argsort(-probabilities, kind="stable")[:_MOST_CLASSES])
    names = {code: shortened(labels[code], 24) for code in shown}
    logs = np.array([_logs(each) for each in factors])
    scores = logs.sum(axis=0)
    listed = _most_discriminating(np.nan_to_num(logs[:, shown], neginf=_LEAST_LOG))
    rows: list[list[Rich]] = [[titles[at], *(_cell(factors[at], code) for code in shown)] for at in listed]
    if others := len(factors) - len(listed):
        rest = np.delete(logs, listed, axis=0).sum(axis=0)
        rows.append([f"The {others} less telling values together", *(_from_log(rest[code]) for code in shown)])
    document: Document = [
        Heading("Factors", 3),
        Paragraph(introduction),
        Table(["", *names.values()], rows),
        *_remarks(remark, factors, len(labels) - len(shown)),
        Heading("Multiplied together", 3),
    ]
    for code, name in names.items():
        terms = joined(" × ", (_term(each, code) for each in factors))
        document.append(Equation(f"Score of {name}", "", terms, _from_log(scores[code])))
    if not probabilities.any():
        return [*document, Paragraph("Every score is 0, so no class can be chosen.")]
    best = int(probabilities.argmax())
    whole = joined(" + ", map(_from_log, scores))
    formula, numbers = Fraction("its score", "sum of all scores"), Fraction(_from_log(scores[best]), whole)
    return [*document, Equation((Var("P"), f"({names[best]})"), formula, numbers, figure(probabilities[best]))]


def _most_discriminating(logs: Floats) -> Ints:
    """The prior, and the factors that differ most between the classes, in their own order."""
    return np.append(0, 1 + np.sort(np.argsort(-np.ptp(logs[1:], axis=1), kind="stable")[:_MOST_FACTORS]))


def _logs(factor: Factor) -> Floats:
    with np.errstate(divide="ignore"):
        return factor.power * np.log10(factor.likelihoods) if factor.power else np.zeros(len(factor.likelihoods))


def factor_name(factor: Factor) -> str:
    if factor.attribute is None:
        return "Prior"
    return f"{shortened(factor.attribute.name, 32)} = {shortened(factor.attribute.text(factor.value), 32)}"


def _term(factor: Factor, code: int) -> Rich:
    term = share(*(each[code] for each in factor.counts)) if factor.counts else significant(factor.likelihoods[code])
    return term if factor.power == 1 else ("(", term, ")", Sup(amount(factor.power)))


def _cell(factor: Factor, code: int) -> Rich:
    value = _from_log(_logs(factor)[code])
    if factor.curves:
        mean, deviation = (amount(each[code]) for each in factor.curves)
        return Var("f"), f"({mean}, {deviation})", Sup(amount(factor.power) if factor.power != 1 else ""), " = ", value
    return (_term(factor, code), " = ", value) if factor.counts or factor.power != 1 else value


def _remarks(remark: str, factors: list[Factor], classes_left_out: int) -> Document:
    remarks: list[Rich] = [remark]
    if any(each.curves for each in factors):
        remarks += [" ", Var("f"), "(mean, deviation) is the height of that class's normal curve at the value."]
    if classes_left_out:
        remarks.append(f" The {classes_left_out} least likely classes are not shown.")
    return [Paragraph(tuple(remarks), aside=True)]


def _from_log(log: float) -> Rich:
    """A product of thousands of factors is too small for a float, so it comes as its logarithm."""
    if not math.isfinite(log) or abs(log) < 300:
        return significant(10**log)
    return f"{10 ** (log % 1):.{DECIMALS}f} × 10", Sup(str(math.floor(log)))
