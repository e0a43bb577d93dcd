"""The working of Canopy: the radii, the canopies that were founded, and which of them remain."""

import numpy as np

from core.algorithms.clusterers.canopy import CanopyModel, spreads
from core.dataset.centres import filled_table
from core.dataset.sparse import values_of
from core.dataset.table import Dataset
from core.documents.blocks import Document, Equation, Heading, Paragraph, Table
from core.documents.maths import amount, figure, joined, root
from core.explain import cluster_parts as parts
from core.explain.cluster_parts import MOST_ROWS
from core.explain.hooks import model_working
from core.support.errors import counted


@model_working.register
def _working(model: CanopyModel, data: Dataset) -> Document:
    scheme = model.scheme
    order = scheme.order(len(data), model.row_by_row)
    complete = filled_table(data, model.typical)
    found = scheme.one_pass(complete.take(order), model.t2, model.row_by_row)
    fates = [(each, "kept") for each in found.kept] + [(each, "dropped: too thin") for each in found.dropped]
    lines = [
        [
            parts.row_label(data, order[canopy.founder]),
            str(canopy.density),
            parts.row_list(order[np.concatenate(canopy.parts)], data),
            fate,
        ]
        for canopy, fate in fates[:MOST_ROWS]
    ]
    gaps = "A missing value differs by as much as it could." if data.has_missing.any() else ""
    how = "in the order of the file" if model.row_by_row else f"shuffled with the seed {scheme.seed}"
    document: Document = [
        Heading("Canopies"),
        Paragraph(
            f"The rows are read once, {how}. Each joins the first canopy whose founding row is nearer than T2, or else "
            f"founds one. A canopy needs {amount(scheme.minimum_canopy_density)} rows to stay."
        ),
        Table(["Founding row", "Density", "Rows", "Fate"], lines),
        *parts.first_of(len(fates), "canopies"),
    ]
    if passed := len(data) - sum(canopy.density for canopy, _ in fates):
        document.append(Paragraph(f"The list of canopies was full for {counted(passed, 'row')}, which joined none."))
    if model.count != len(found.kept):
        step = "the densest are kept" if model.count < len(found.kept) else "random rows are added as centres"
        document.append(Paragraph(f"numClusters is {scheme.num_clusters}, so {step}."))
    document += parts.scaling_working(
        model.space, complete, gaps if np.isnan(model.typical).all() else parts.filling(data)
    )
    if model.row_by_row:
        document.append(Paragraph("During the pass, the least and greatest are those of the rows so far.", aside=True))
    document += [Heading("The radii", 3), *_radii(model, complete), Heading("The centres", 3)]
    if not model.count:
        return [*document, Paragraph("No canopy is left, so no row has a cluster. Raise T2, or lower the density.")]
    return [
        *document,
        Paragraph("A centre has the means and modes of its canopy's rows. A row's cluster is the nearest centre."),
        *parts.values_table(data, values_of(model.centres), "Cluster", list(map(str, range(model.count)))),
    ]


def _radii(model: CanopyModel, data: Dataset) -> Document:
    scheme = model.scheme
    tight: Document = [Equation("T2", "", "", amount(model.t2))]
    if scheme.t2 < 0 and not model.row_by_row:
        terms = joined(" + ", map(figure, spreads(data, model.space)))
        tight = [
            Paragraph("A nominal attribute has a spread of 0.25, and a numeric one half its deviation over its range."),
            Equation("T2", root("Σ spread"), root(terms), figure(model.t2)),
        ]
    numbers = "" if scheme.t1 > 0 else f"{amount(-scheme.t1)} × {figure(model.t2)}"
    return [*tight, Equation("T1", "", numbers, figure(model.t1))]
