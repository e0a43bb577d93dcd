"""The working at a node of a tree of clusters: what its rows are like, and the category utility of its children."""

import numpy as np

from core.documents.blocks import Document, Equation, Heading, Paragraph, Table
from core.documents.maths import Fraction, Rich, Sup, amount, figure, joined
from core.explain.cluster_parts import MOST_COLUMNS, MOST_ROWS, first_of
from core.scheme.shapes.concept_tree import NORMAL_CONSTANT, Concepts, ConceptTree
from core.support.arrays import Floats
from core.support.errors import counted, shortened

_MOST_CHILDREN = 5


def concept_working(tree: ConceptTree, node: int) -> Document:
    concepts = tree.concepts
    children = list(tree.children(node))
    shown = [node, *children[:_MOST_CHILDREN]]
    attributes = concepts.header.attributes[:MOST_ROWS]
    values = [
        [shortened(attribute.name, 24), *(_typical(concepts, index, tree.clusters[each]) for each in shown)]
        for index, attribute in enumerate(attributes)
    ]
    document: Document = [
        Heading(f"{tree.name(node).capitalize()}: {counted(int(tree.weights[node]), 'row')}"),
        Paragraph("A nominal attribute shows its likeliest label, and a numeric one its mean ± its deviation, σ."),
        Table(["Attribute", *map(tree.caption, shown)], values),
        *first_of(len(concepts.header.attributes), "attributes"),
        *first_of(len(children), "children", _MOST_CHILDREN),
    ]
    if children:
        return document + _utility_working(tree, node, children)
    if tree.weights[node] > 1:
        reason = (
            f"The last try at dividing these rows had a category utility below the cutoff, {amount(concepts.cutoff)}."
        )
        document.append(Paragraph(reason))
    return document


def _typical(concepts: Concepts, index: int, cluster: int) -> str:
    attribute = concepts.header.attributes[index]
    if index in concepts.normals:
        mean, deviation = (each[cluster] for each in concepts.normals[index])
        return "?" if np.isnan(mean) else f"{attribute.text(mean, 2)} ± {amount(round(deviation, 2) or deviation)}"
    shares = concepts.probabilities[index][:, cluster]
    return f"{shortened(attribute.labels[shares.argmax()], 18)} {shares.max():.0%}" if shares.any() else "?"


def _guesses(concepts: Concepts, clusters: list[int]) -> Floats:
    """A line for each attribute, and a column for each of these clusters."""
    lines = {index: (shares[:, clusters] ** 2).sum(axis=0) for index, shares in concepts.probabilities.items()}
    lines |= {index: NORMAL_CONSTANT / deviations[clusters] for index, (_, deviations) in concepts.normals.items()}
    return np.array([lines[index] for index in sorted(lines)])


def _utility_working(tree: ConceptTree, node: int, children: list[int]) -> Document:
    concepts = tree.concepts
    family = [node, *children]
    clusters = tree.clusters[family].tolist()
    guesses = _guesses(concepts, clusters)
    sums = guesses.sum(axis=0)
    weights = concepts.weights[clusters]
    gains = weights[1:] / (weights[0] or 1) * (sums[1:] - sums[0])
    width = 1 + _MOST_CHILDREN
    lines = [
        [shortened(attribute.name, 24), *map(figure, line[:width])]
        for attribute, line in zip(concepts.header.attributes[:MOST_ROWS], guesses, strict=False)
    ]
    steps = [
        Equation(
            f"Gain of {tree.name(child)}",
            "" if place > 1 else "share of the weight × (its sum − the parent's sum)",
            (Fraction(amount(weights[place]), amount(weights[0])), f" × ({figure(sums[place])} − {figure(sums[0])})"),
            figure(gains[place - 1]),
        )
        for place, child in enumerate(children[:_MOST_CHILDREN], 1)
    ]
    terms = joined(" + ", (f"({figure(gain)})" if gain < 0 else figure(gain) for gain in gains))
    numbers = Fraction(terms, str(len(children)))
    return [
        Heading("Category utility", 3),
        Paragraph("How well can each value of a row be guessed, if we know only that the row is in this cluster?"),
        *_examples(concepts, clusters[1], tree.name(children[0]), guesses[:, 1]),
        Table(["Attribute", *map(tree.name, family[:width])], [*lines, ["Sum of all", *map(figure, sums[:width])]]),
        *steps,
        Equation("Category utility", Fraction("Σ gain", "children"), numbers, figure(gains.mean())),
        Paragraph(
            "Dividing by the number of children keeps every row from getting a cluster of its own. A node loses its "
            f"children when no move reaches the cutoff, {amount(concepts.cutoff)}.",
            aside=True,
        ),
    ]


def _examples(concepts: Concepts, cluster: int, name: str, guesses: Floats) -> Document:
    """The score of the first nominal attribute in a cluster, and that of the first numeric one."""

    def equation(index: int, formula: Rich, numbers: Rich) -> Equation:
        title = f"{shortened(concepts.header.attributes[index].name, 24)} in {name}"
        return Equation(title, formula, numbers, figure(guesses[index]))

    document = Document()
    for index in list(concepts.probabilities)[:1]:
        shares = concepts.probabilities[index][:, cluster]
        squares: list[Rich] = [(amount(share), Sup("2")) for share in shares if share or len(shares) <= MOST_COLUMNS]
        document.append(equation(index, ("Σ P(label)", Sup("2")), joined(" + ", squares or ["0"])))
    for index in list(concepts.normals)[:1]:
        numbers = Fraction(figure(NORMAL_CONSTANT), amount(concepts.normals[index][1][cluster]))
        document.append(equation(index, Fraction("1 / (2√π)", "σ"), numbers))
        acuity = (
            f"σ never counts as less than the acuity, {amount(concepts.acuity)}, or one row would score without end."
        )
        document.append(Paragraph(acuity, aside=True))
    return document
