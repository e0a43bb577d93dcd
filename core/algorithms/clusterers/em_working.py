"""The working of EM: the number of clusters, the rise in likelihood, and one row's probabilities."""

import numpy as np

from core.algorithms.clusterers.em import EMModel
from core.compat.elementary import exp
from core.dataset.centres import filled
from core.dataset.sparse import values_of
from core.dataset.table import Dataset
from core.documents.blocks import Document, Equation, Figure, Heading, Paragraph, Table, row_marks
from core.documents.maths import Fraction, Rich, Var, figure, joined, significant
from core.explain.cluster_parts import MOST_COLUMNS, MOST_ROWS, filling, first_of, row_label
from core.explain.hooks import model_working
from core.figures.charts import Chart, Series, Style
from core.support.errors import counted, shortened

_MOST_TICKS = 25


@model_working.register
def _working(model: EMModel, data: Dataset) -> Document:
    document: Document = [Heading("EM, step by step")]
    if model.scores:
        rows = [[str(count), figure(score)] for count, score in enumerate(model.scores, 1)]
        document += [
            Heading("How many clusters", 3),
            Paragraph("Clusters are added for as long as that makes held-out rows likelier, by cross-validation."),
            Table(["Clusters", "Log likelihood of held-out rows"], rows, row_marks(model.count - 1, 2)),
        ]
    history = np.array(model.fit.log_likelihoods)
    steps = np.arange(len(history), dtype=np.float64)
    ticks = []
    if len(history) <= _MOST_TICKS:  # so short an axis would be marked in fractions
        ticks = [(str(step) if step % (1 + len(history) // 13) == 0 else "") for step in range(len(history))]
    chart = Chart("Iteration", "Log likelihood", [Series(steps, history, Style.LINE_WITH_DOTS)], ticks)
    story = (
        f"It starts from the best of {counted(model.scheme.num_k_means_runs, 'run')} of k-means. An iteration shares "
        f"each row among the clusters, and estimates each cluster again from its shares. {filling(data)}"
    )
    caption = f"The mean log likelihood of a row went from {figure(history[0])} to {figure(history[-1])}."
    return [
        *document,
        Heading("The iterations", 3),
        Paragraph(story.strip()),
        Figure(chart, caption),
        *_row(model, data),
    ]


def _row(model: EMModel, data: Dataset) -> Document:
    mixture = model.fit.mixture
    values = filled(values_of(data), model.typical)
    memberships = mixture.expectation(values)[0]
    row = int(memberships.max(axis=0).argmin())
    products = exp(mixture.log_joint(values[:, [row]])[:, 0])
    best = int(memberships[:, row].argmax())
    lines: list[list[Rich]] = [["Prior", *map(figure, mixture.priors)]]
    logs = np.array([mixture.log_factors(index, line[[row]])[:, 0] for index, line in enumerate(values)])
    for index, attribute in enumerate(data.attributes[:MOST_ROWS]):
        name = f"{shortened(attribute.name, 18)} = {shortened(attribute.text(values[index, row], 4), 18)}"
        lines.append([name, *map(significant, exp(logs[index]))])
    if len(rest := logs[MOST_ROWS:]):
        lines.append([f"The other {len(rest)}", *map(significant, exp(rest.sum(axis=0)))])
    lines += [["Product", *map(significant, products)], ["Probability", *map(figure, memberships[:, row])]]
    headings = ["", *(f"Cluster {each}" for each in range(model.count))][: MOST_COLUMNS + 1]
    numbers = Fraction(significant(products[best]), joined(" + ", map(significant, products)))
    formula, result = Fraction("its product", "Σ products"), figure(memberships[best, row])
    return [
        Heading(f"The probabilities of row {row_label(data, row)}", 3),
        Paragraph("This is the row that is most in doubt. A number gives a normal density, and a label its share."),
        Table(headings, [line[: len(headings)] for line in lines]),
        *first_of(model.count, "clusters", MOST_COLUMNS),
        Equation((Var("P"), f"(cluster {best})"), formula, numbers if products.sum() > 0 else "", result),
    ]
