"""The working of the perceptron's prediction, layer by layer."""

from core.algorithms.classifiers.functions import sums
from core.algorithms.classifiers.functions.perceptron.model import PerceptronModel
from core.documents.blocks import Document, Equation, Heading, Paragraph, Table
from core.documents.maths import Fraction, Rich, Sup, amount, figure
from core.explain.hooks import Query, prediction_working
from core.support.errors import shortened


@prediction_working.register
def _prediction(model: PerceptronModel, query: Query) -> Document:
    case, answer, _ = query
    attribute = case.class_attribute
    layers = model.signals(case)
    inputs = model.inputs(case)[:, 0]
    first = model.node_numbers(0)[0]
    terms = sums.terms_of(model.coding.names, model.layers[0][1:, 0], inputs)
    document: Document = [
        Heading(f"One node in full: node {first}", 3),
        Paragraph("The values are the inputs as scaled, with 0 if missing. The constant is the threshold.", aside=True),
        *sums.sum_working("Sum", terms, model.layers[0][0, 0], layers[0].sums[0, 0]),
    ]
    if len(layers) > 1 or attribute.is_nominal:
        formula, numbers = (Fraction("1", ("1 + e", Sup(power))) for power in ("−sum", figure(-layers[0].sums[0, 0])))
        document.append(Equation("Output", formula, numbers, figure(layers[0].outputs[0, 0])))
    for layer, (node_sums, outputs) in enumerate(layers):
        is_last = layer == len(layers) - 1
        names = [f"Node {number}" for number in model.node_numbers(layer)]
        if is_last and attribute.is_nominal:
            names = [f"{name}: {shortened(label, 32)}" for name, label in zip(names, attribute.labels, strict=True)]
        rows: list[list[Rich]] = [
            [name, figure(node_sums[node, 0]), figure(outputs[node, 0])]
            for node, name in enumerate(names[: sums.MOST_LINES])
        ]
        document.append(Heading("The output layer" if is_last else f"Hidden layer {layer + 1}", 3))
        document += [Table(["Node", "Sum", "Output"], rows), *sums.omitted(len(names), "nodes")]
    outputs = layers[-1].outputs[:, 0]
    best = int(answer.argmax())
    if not attribute.is_nominal:
        centre, half = (each[0] for each in model.class_range)
        stretched = f"{sums.signed(outputs[0], 8)} × {amount(half)} + {sums.signed(centre)}"
        return [*document, Equation("Prediction", "output × half the range + its middle", stretched, figure(answer[0]))]
    if not outputs.any():
        return [*document, Paragraph("Every output is 0, so the shares of the classes in training stand in.")]
    return [*document, sums.share_equation(shortened(attribute.labels[best], 32), "output", outputs, best, answer)]
