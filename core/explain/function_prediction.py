"""The working behind a prediction of Logistic, SMO or the perceptron."""

import numpy as np

from core.arrays import Floats
from core.classifiers.functions.inputs import predictor_columns
from core.classifiers.functions.linear_model import Term
from core.classifiers.functions.logistic import LogisticModel
from core.classifiers.functions.perceptron.model import PerceptronModel
from core.classifiers.functions.smo.machine import Machine
from core.classifiers.functions.smo.model import SmoModel
from core.dataset.table import Dataset
from core.documents.blocks import Document, Equation, Heading, Paragraph, Table
from core.documents.maths import Fraction, Rich, Sup, amount, figure, joined, significant
from core.errors import shortened
from core.explain.regression import signed, sum_working

_MOST_WORKED = 3  # classes or machines whose sums are shown term by term
_MOST_LINES = 45
_CODED = "Each label has a 0/1 column, and a missing value counts as the training rows' mean or commonest label."


def logistic_working(model: LogisticModel, case: Dataset, answer: Floats) -> Document:
    labels = [shortened(label, 32) for label in case.class_attribute.labels]
    values, scores = model.coding.columns(case)[:, 0], np.append(model.scores(case)[:, 0], 0)
    likeliest = np.argsort(-answer, kind="stable")
    document: Document = [Paragraph(f"{_CODED} The last class, {labels[-1]}, always has the score 0.", aside=True)]
    for code in sorted(likeliest[likeliest < len(labels) - 1][:_MOST_WORKED]):
        terms = _terms(model.coding.names, model.coefficients[:, code], values)
        document.append(Heading(f"The score of {labels[code]}", 3))
        document += sum_working("Score", terms, model.intercepts[code], scores[code])
    powers = np.exp(scores - scores.max())
    rows: list[list[Rich]] = [
        [labels[code], figure(scores[code]), significant(powers[code]), figure(answer[code])]
        for code in sorted(likeliest[:_MOST_LINES])
    ]
    best = likeliest[0]
    return [
        *document,
        Heading("From scores to probabilities", 3),
        Table(["Class", "Score", ("Power, e", Sup("score − highest score")), "Probability"], rows),
        _share(labels[best], "power", powers, best, answer),
    ]


def smo_working(model: SmoModel, case: Dataset, answer: Floats) -> Document:
    labels, table = [shortened(label, 32) for label in case.class_attribute.labels], model.coding.apply(case)
    best, votes = int(answer.argmax()), np.zeros(len(labels))
    scaled = f" The values are then {model.tag.strip('() ')}." if model.tag else ""
    document: Document = [Paragraph(_CODED + scaled, aside=True)]
    rows: list[list[Rich]] = []
    worked = 0
    # The machines of the predicted class come first.
    for contest in sorted(model.contests, key=lambda each: best not in (each.first, each.second)):
        if contest.machine is None:
            continue
        outputs, first, second = contest.machine.outputs(table), labels[contest.first], labels[contest.second]
        votes[[contest.first, contest.second]] += (shares := contest.shares(outputs)[0])
        verdict = figure(shares[1]) if model.is_calibrated else second if shares[1] else first
        rows.append([first, second, figure(outputs[0]), verdict])
        if (worked := worked + 1) <= _MOST_WORKED:
            document.append(Heading(f"The machine for {first} against {second}", 3))
            document += _machine_working(contest.machine, model.coding.names, table, outputs[0])
    last = "Probability of the second" if model.is_calibrated else "Vote"
    document += [Heading("The votes", 3), Table(["First class", "Second class", "Output", last], rows[:_MOST_LINES])]
    document += _omitted(len(rows), "machines")
    if not model.is_calibrated:
        rule = Paragraph("An output above 0 is a vote for the second class. A tie in votes goes to the earlier class.")
        return [*document, rule, _share(labels[best], "votes", votes, best, answer)]
    coupling = " The classes then get the probabilities that best agree with those of all the pairs."
    return [
        *document,
        Paragraph("The calibrator turns an output into a probability." + (coupling if len(labels) > 2 else "")),
    ]


def _machine_working(machine: Machine, names: tuple[str, ...], table: Dataset, output: float) -> Document:
    values = machine.terms(table)[0]
    if machine.formula.is_linear:
        return sum_working("Output", _terms(names, machine.coefficients, values), -machine.bias, output)
    vectors = predictor_columns(machine.vectors).T
    order = np.argsort(-abs(machine.coefficients * values), kind="stable")
    shown = [shortened(f"<{' '.join(map(amount, vectors[each, :12]))}>", 40) for each in order]
    remark = (
        "There is a term for each support vector, the weightiest first. "
        "Its value is the kernel's: how alike that vector and this row are."
    )
    terms = _terms(tuple(shown), machine.coefficients[order], values[order])
    return [Paragraph(remark, aside=True), *sum_working("Output", terms, -machine.bias, output)]


def perceptron_working(model: PerceptronModel, case: Dataset, answer: Floats) -> Document:
    attribute, layers, inputs = case.class_attribute, model.signals(case), model.inputs(case)[:, 0]
    first = model.node_numbers(0)[0]
    terms = _terms(model.coding.names, model.layers[0][1:, 0], inputs)
    document: Document = [
        Heading(f"One node in full: node {first}", 3),
        Paragraph("The values are the inputs as scaled, with 0 if missing. The constant is the threshold.", aside=True),
        *sum_working("Sum", terms, model.layers[0][0, 0], layers[0].sums[0, 0]),
    ]
    if len(layers) > 1 or attribute.is_nominal:
        formula, numbers = (Fraction("1", ("1 + e", Sup(power))) for power in ("−sum", figure(-layers[0].sums[0, 0])))
        document.append(Equation("Output", formula, numbers, figure(layers[0].outputs[0, 0])))
    for layer, (sums, outputs) in enumerate(layers):
        is_last = layer == len(layers) - 1
        names = [f"Node {number}" for number in model.node_numbers(layer)]
        if is_last and attribute.is_nominal:
            names = [f"{name}: {shortened(label, 32)}" for name, label in zip(names, attribute.labels, strict=True)]
        rows: list[list[Rich]] = [
            [name, figure(sums[node, 0]), figure(outputs[node, 0])] for node, name in enumerate(names[:_MOST_LINES])
        ]
        document.append(Heading("The output layer" if is_last else f"Hidden layer {layer + 1}", 3))
        document += [Table(["Node", "Sum", "Output"], rows), *_omitted(len(names), "nodes")]
    outputs, best = layers[-1].outputs[:, 0], int(answer.argmax())
    if not attribute.is_nominal:
        centre, half = (each[0] for each in model.class_range)
        stretched = f"{signed(outputs[0], 8)} × {amount(half)} + {signed(centre)}"
        return [*document, Equation("Prediction", "output × half the range + its middle", stretched, figure(answer[0]))]
    if not outputs.any():
        return [*document, Paragraph("Every output is 0, so the shares of the classes in training stand in.")]
    return [*document, _share(shortened(attribute.labels[best], 32), "output", outputs, best, answer)]


def _terms(names: tuple[str, ...], coefficients: Floats, values: Floats) -> list[Term]:
    """Of very many, as in a text, those that add something."""
    terms = [Term(*each) for each in zip(names, coefficients.tolist(), values.tolist(), strict=True)]
    return terms if len(terms) <= _MOST_LINES else [term for term in terms if term.coefficient and term.value]


def _share(label: str, noun: str, parts: Floats, best: int, answer: Floats) -> Equation:
    write = amount if noun == "votes" else figure
    numbers = Fraction(write(parts[best]), joined(" + ", map(write, parts)))
    return Equation(f"P({label})", Fraction(f"its {noun}", "the sum for all classes"), numbers, figure(answer[best]))


def _omitted(count: int, plural: str) -> Document:
    return (
        [Paragraph(f"Only {_MOST_LINES} of the {count} {plural} are listed.", aside=True)]
        if count > _MOST_LINES
        else []
    )
