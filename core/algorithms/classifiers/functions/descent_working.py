"""What the workings of SGD and SGDText share: from the output to the answer."""

from core.algorithms.classifiers.functions.descent import Loss
from core.documents.blocks import Document, Equation, Heading, Paragraph
from core.documents.maths import Fraction, Sup, figure
from core.explain.hooks import Query
from core.support.errors import shortened


def answer_working(loss: Loss, output: float, query: Query) -> Document:
    if not loss.is_for_classes:
        return []
    first, second = (shortened(label, 32) for label in query.row.class_attribute.labels)
    heading = Heading("From the output to the class", 3)
    if loss is Loss.HINGE:
        rule = f"An output above 0 means {second}, and any other means {first}."
        return [heading, Paragraph(f"{rule} Hinge loss gives no probabilities but 0 and 1.")]
    return [heading, logistic_equation(second, "output", output, query.distribution[1])]


def logistic_equation(label: str, noun: str, value: float, probability: float) -> Equation:
    formula, numbers = (Fraction("1", ("1 + e", Sup(power))) for power in (f"−{noun}", figure(-value)))
    return Equation(f"P({label})", formula, numbers, figure(probability))
