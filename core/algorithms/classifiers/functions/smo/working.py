"""The working of SMO's prediction: each machine's output, and the votes."""

import numpy as np

from core.algorithms.classifiers.functions import sums
from core.algorithms.classifiers.functions.smo.machine import Machine
from core.algorithms.classifiers.functions.smo.model import SmoModel
from core.dataset.table import Dataset
from core.documents.blocks import Document, Heading, Paragraph, Table
from core.documents.maths import Rich, amount, figure
from core.explain.hooks import Query, prediction_working
from core.support.errors import shortened


@prediction_working.register
def _prediction(model: SmoModel, query: Query) -> Document:
    case, answer, _ = query
    labels = [shortened(label, 32) for label in case.class_attribute.labels]
    table = model.coding.apply(case)
    best = int(answer.argmax())
    votes = np.zeros(len(labels))
    scaled = f" The values are then {model.tag.strip('() ')}." if model.tag else ""
    document: Document = [Paragraph(sums.CODED + scaled, aside=True)]
    rows: list[list[Rich]] = []
    worked = 0
    # The machines of the predicted class come first.
    for pair in sorted(model.pairs, key=lambda each: best not in (each.first, each.second)):
        if pair.machine is None:
            continue
        outputs = pair.machine.outputs(table)
        first = labels[pair.first]
        second = labels[pair.second]
        votes[[pair.first, pair.second]] += (shares := pair.shares(outputs)[0])
        verdict = figure(shares[1]) if model.is_calibrated else second if shares[1] else first
        rows.append([first, second, figure(outputs[0]), verdict])
        if (worked := worked + 1) <= sums.MOST_WORKED:
            document.append(Heading(f"The machine for {first} against {second}", 3))
            document += _machine_working(pair.machine, model.coding.names, table, outputs[0])
    last = "Probability of the second" if model.is_calibrated else "Vote"
    document += [
        Heading("The votes", 3),
        Table(["First class", "Second class", "Output", last], rows[: sums.MOST_LINES]),
    ]
    document += sums.omitted(len(rows), "machines")
    if not model.is_calibrated:
        rule = Paragraph("An output above 0 is a vote for the second class. A tie in votes goes to the earlier class.")
        return [*document, rule, sums.share_equation(labels[best], "votes", votes, best, answer)]
    coupling = " The classes then get the probabilities that best agree with those of all the pairs."
    return [
        *document,
        Paragraph("The calibrator turns an output into a probability." + (coupling if len(labels) > 2 else "")),
    ]


def _machine_working(machine: Machine, names: tuple[str, ...], table: Dataset, output: float) -> Document:
    values = machine.terms(table)[0]
    if machine.formula.is_linear:
        return sums.sum_working("Output", sums.terms_of(names, machine.coefficients, values), -machine.bias, output)
    vectors = machine.vectors.block(machine.vectors.predictors).T
    order = np.argsort(-abs(machine.coefficients * values), kind="stable")
    shown = [shortened(f"<{' '.join(map(amount, vectors[each, :12]))}>", 40) for each in order]
    remark = (
        "There is a term for each support vector, the weightiest first. "
        "Its value is the kernel's: how alike that vector and this row are."
    )
    terms = sums.terms_of(tuple(shown), machine.coefficients[order], values[order])
    return [Paragraph(remark, aside=True), *sums.sum_working("Output", terms, -machine.bias, output)]
