"""What the working of several formulas shares: a sum, term by term."""

from core.algorithms.classifiers.functions.linear_model import Term
from core.documents.blocks import Document, Equation, Paragraph, Table
from core.documents.maths import Fraction, Rich, amount, figure, joined, significant
from core.support.arrays import Floats
from core.support.errors import shortened

MOST_WORKED = 3  # classes or machines whose sums are shown term by term
MOST_LINES = 45
MOST_TERMS = 60
CODED = "Each label has a 0/1 column, and a missing value counts as the training rows' mean or commonest label."


def terms_of(names: tuple[str, ...], coefficients: Floats, values: Floats) -> list[Term]:
    """The terms of a sum. If there are very many, as with word vectors, those that are 0 are left out."""
    terms = [Term(*each) for each in zip(names, coefficients.tolist(), values.tolist(), strict=True)]
    return terms if len(terms) <= MOST_LINES else [term for term in terms if term.coefficient and term.value]


def share_equation(label: str, noun: str, parts: Floats, best: int, answer: Floats) -> Equation:
    write = amount if noun == "votes" else figure
    numbers = Fraction(write(parts[best]), joined(" + ", map(write, parts)))
    return Equation(f"P({label})", Fraction(f"its {noun}", "the sum for all classes"), numbers, figure(answer[best]))


def omitted(count: int, plural: str) -> Document:
    note = Paragraph(f"Only {MOST_LINES} of the {count} {plural} are listed.", aside=True)
    return [note] if count > MOST_LINES else []


def sum_working(name: str, terms: list[Term], constant: float, result: float) -> Document:
    products = [term.coefficient * term.value for term in terms]
    rows: list[list[Rich]] = [
        [shortened(label), significant(coefficient), amount(value) + ("*" if is_filled_in else ""), figure(product)]
        for (label, coefficient, value, is_filled_in), product in zip(terms[:MOST_TERMS], products, strict=False)
    ]
    if len(terms) > len(rows):
        rows.append([f"The other {len(terms) - len(rows)}", "", "", figure(sum(products[len(rows) :]))])
    rows.append(["Constant", "", "", figure(constant)])
    document: Document = [Table(["Term", "Coefficient", "Value", "Product"], rows)]
    if any(term.is_filled_in for term in terms):
        document.append(Paragraph("* The value is missing, so the mean of the training rows stands in.", aside=True))
    numbers = joined(" + ", map(signed, [*products, constant])) if terms else ""
    return [*document, Equation(name, "Σ coefficient × value + constant", numbers, figure(result))]


def signed(value: float, decimals: int = 4) -> str:
    return f"({figure(value, decimals)})" if value < 0 else figure(value, decimals)
