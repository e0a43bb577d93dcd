"""The working of the perceptron's prediction, layer by layer."""

import numpy as np

from core.algorithms.classifiers.functions import sums
from core.algorithms.classifiers.functions.perceptron.model import PerceptronModel, Signals
from core.algorithms.classifiers.functions.scaling_working import scaling_table
from core.documents.blocks import Document, Equation, Heading, Paragraph, Table
from core.documents.maths import Fraction, Rich, Sup, amount, figure
from core.explain.hooks import Query, prediction_working
from core.support.arrays import Floats
from core.support.errors import shortened


@prediction_working.register
def _prediction(model: PerceptronModel, query: Query) -> Document:
    case, answer, _ = query
    attribute = case.class_attribute
    best = int(answer.argmax())
    layers = model.signals(case)
    inputs = model.inputs(case)[:, 0]
    values = model.coding.columns(case)[:, 0]
    document: Document = [
        Paragraph("Labels have become numbers, and a missing input counts as 0.", aside=True),
        *scaling_table(model.coding.names, values, *model.input_ranges, inputs, ("middle", "half the range")),
    ]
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
        document += _node_working(model, layer, best if is_last else 0, inputs, layers[layer])
        if len(names) > 1:
            document += [Table(["Node", "Sum", "Output"], rows), *sums.omitted(len(names), "nodes")]
        inputs = outputs[:, 0]
    outputs = layers[-1].outputs[:, 0]
    if not attribute.is_nominal:
        centre, half = (each[0] for each in model.class_range)
        stretched = f"{sums.signed(outputs[0], 8)} × {amount(half)} + {sums.signed(centre)}"
        return [*document, Equation("Prediction", "output × half the range + its middle", stretched, figure(answer[0]))]
    if not outputs.any():
        return [*document, Paragraph("Every output is 0, so the shares of the classes in training stand in.")]
    return [*document, sums.share_equation(shortened(attribute.labels[best], 32), "output", outputs, best, answer)]


def _node_working(model: PerceptronModel, layer: int, node: int, inputs: Floats, signals: Signals) -> Document:
    threshold, *weights = model.layers[layer][:, node]
    total = signals.sums[node, 0]
    terms = sums.terms_of(model.source_names(layer), np.array(weights), inputs)
    document: Document = [
        Paragraph(f"Node {model.node_numbers(layer)[node]} in full. Its constant is the threshold."),
        *sums.sum_working("Sum", terms, threshold, total),
    ]
    if layer == len(model.layers) - 1 and model.header.class_attribute.is_numeric:
        return [*document, Paragraph("This node is linear, so its output is its sum.")]
    formula, numbers = (Fraction("1", ("1 + e", Sup(power))) for power in ("−sum", figure(-total)))
    return [*document, Equation("Output", formula, numbers, figure(signals.outputs[node, 0]))]
