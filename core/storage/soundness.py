"""Consistency checks on what a file holds, beyond its types. They cover what the window uses outside its worker."""

from contextlib import suppress
from functools import singledispatch

import numpy as np

from core.compat.dates import date_pattern
from core.dataset.attribute import Kind
from core.dataset.table import Dataset
from core.evaluation.clustering import Assignments
from core.evaluation.predictions import Predictions
from core.evaluation.selection import FoldSelections, Selection
from core.figures.pictures import DrawnPicture
from core.results.run import Run, RunState
from core.results.saved import SavedModel
from core.results.select import SelectionResult
from core.scheme.base import Scheme
from core.scheme.kinds.associator import Associations
from core.scheme.kinds.clusterer import Clustering
from core.scheme.shapes.association_rules import COLUMNS
from core.scheme.shapes.merges import Hierarchy, Merges
from core.scheme.shapes.model_tree import ModelTree
from core.scheme.shapes.offering import shape_of
from core.scheme.shapes.tree import Tree
from core.storage.faults import Damaged, OverLimit
from core.support.errors import PukekoError

DEEPEST_SCHEME = 12
"""Each level doubles the backslashes in a command line."""
MOST_SCHEMES = 1000
_MOST_CLUSTERS = 1_000_000
_MOST_DECIMALS = 300


@singledispatch
def check(value: object) -> None:
    """Called for each object as it is built, so its parts have passed already."""


@check.register
def _table(data: Dataset) -> None:
    rows = len(data)
    count = len(data.attributes)
    columns = data.columns
    _require(columns.shape == (count, rows) and data.weights.shape == data.sparse_rows.shape == (rows,), "a table")
    _require(columns.dtype.kind == "f" and data.sparse_rows.dtype == bool, "a table")
    _require(count > 0 and (data.class_index is None or 0 <= data.class_index < count), "a table")
    for attribute in data.attributes:
        if attribute.kind is Kind.DATE:
            date_pattern(attribute.date_format)
    if data.row_names:
        check(Dataset.from_columns("", data.row_names[:1], data.row_names[1][np.newaxis]))
    coded = [index for index, attribute in enumerate(data.attributes) if not attribute.is_numeric]
    limits = np.array([len(data.attributes[index].labels) for index in coded])
    chosen = columns[coded]
    if isinstance(chosen, np.ndarray):
        codes, limits = chosen, limits[:, np.newaxis]
    else:
        codes, limits = chosen.data, limits.repeat(np.diff(chosen.indptr))
    _require(not ((codes < 0) | (codes >= limits)).any(), "a table")


@check.register
def _drawn(picture: DrawnPicture) -> None:
    start = picture.png[:24].tobytes()
    _require(picture.png.dtype == np.uint8 and len(start) == 24 and start.startswith(b"\x89PNG"), "a plot")


@check.register
def _tree(tree: Tree) -> None:
    splits = tree.splits
    size = len(tree)
    header = tree.header
    by_node = splits.branches, splits.first_child, splits.attribute, splits.cut, tree.labels, tree.shares
    _require(size > 0 and all(each.shape == (size,) for each in by_node) and len(tree.class_weights) == size, "a tree")
    _require(tree.probabilities.shape == (size, header.class_count), "a tree")
    _require(tree.variances is None or tree.variances.shape == (size,), "a tree")
    inner = np.flatnonzero(splits.branches)
    _require(_within(splits.branches, size) and splits.branches.sum() < size, "a tree")
    # If no node has two parents and the root has none, then every walk from the root ends.
    children = splits.children(inner)
    _require(_within(children - 1, size - 1) and len(np.unique(children)) == len(children), "a tree")
    _require(_within(splits.attribute[inner], len(header.attributes)), "a tree")
    _require(_within(tree.labels + 1, header.class_count + 1), "a tree")


@check.register
def _model_tree(tree: ModelTree) -> None:
    _tree(tree)
    shape = len(tree), tree.header.class_count, len(tree.columns)
    _require(tree.coefficients.shape == shape and tree.constants.shape == shape[:2], "a tree")
    _require(tree.captions.keys() >= set(tree.leaves()) and 0 <= tree.decimals <= _MOST_DECIMALS, "a tree")


@check.register
def _predictions(predictions: Predictions) -> None:
    rows = predictions.rows
    width = predictions.data.class_count
    priors = predictions.priors
    shapes = rows.shape, predictions.folds.shape, predictions.distributions.shape, priors.shape[1:]
    _require(shapes == ((len(rows),), (len(rows),), (len(rows), width), (width,)), "a list of predictions")
    _require(_within(rows, len(predictions.data)) and _within(predictions.folds, len(priors)), "a list of predictions")


@check.register
def _associations(found: Associations) -> None:
    names = tuple(attribute.name for attribute in found.rules.attributes)
    _require(names == COLUMNS, "a list of rules")


@check.register
def _assignments(found: Assignments) -> None:
    _require(found.rows.shape == found.clusters.shape == (len(found.data),), "a list of clusters")
    _require(found.count <= _MOST_CLUSTERS and _within(found.clusters + 1, found.count + 1), "a list of clusters")
    _require(found.matching is None or found.matching.classes.shape == (found.count,), "a list of clusters")


@check.register
def _merges(merges: Merges) -> None:
    pairs = merges.pairs
    rows = merges.row_count
    _require(pairs.shape == (rows - 1, 2) and merges.links.shape == (rows - 1,), "a dendrogram")
    _require(_within(pairs, rows) and np.array_equal(np.sort(pairs[:, 1]), np.arange(1, rows)), "a dendrogram")
    taken_in = np.append(rows, pairs[:, 1].argsort())  # when each row's cluster ceased to be
    _require((taken_in[pairs[:, 0]] > np.arange(rows - 1)).all(), "a dendrogram")


@check.register
def _clustering(model: Clustering) -> None:
    if hierarchy := shape_of(model, Hierarchy):
        _require(hierarchy.merges.row_count == len(hierarchy.data), "a dendrogram")


@check.register
def _selection(selection: Selection) -> None:
    found = selection.found
    width = len(selection.header.attributes)
    _require(selection.header.class_index is not None or selection.transformation is not None, "a selection")
    _require(all(0 <= index < width for index in found.attributes + selection.additions), "a selection")
    if ranking := found.ranking:
        _require(ranking.attributes.shape == ranking.merits.shape == (ranking.merits.size,), "a selection")
        _require(_within(ranking.attributes, width), "a selection")


@check.register
def _fold_selections(folds: FoldSelections) -> None:
    shape = len(folds.header.attributes), folds.mode.folds
    _require(folds.merits.shape == folds.ranks.shape == shape, "a selection")


@check.register
def _selected_data(result: SelectionResult) -> None:
    data = result.data
    outcome = result.outcome
    header = (outcome.transformation or outcome if isinstance(outcome, Selection) else outcome).header
    _require((len(data.attributes), data.class_index) == (len(header.attributes), header.class_index), "a selection")


@check.register
def _scheme(scheme: Scheme) -> None:
    level = [scheme]
    count = 0
    for _ in range(DEEPEST_SCHEME):
        values = [value for each in level for value in vars(each).values()]
        parts = [part for value in values for part in (value if isinstance(value, tuple) else [value])]
        level = [part for part in parts if isinstance(part, Scheme)]
        if (count := count + len(level)) > MOST_SCHEMES:
            raise OverLimit(f"a configuration has more than {MOST_SCHEMES} schemes")
    if level:
        raise OverLimit(f"a configuration has schemes nested more than {DEEPEST_SCHEME} deep")


@check.register
def _run(run: Run) -> None:
    _require(run.state is not RunState.RUNNING and bool(run.full_title and run.text), "a result")
    if run.result:
        run.request.caveat(run.source)


@check.register
def _model(saved: SavedModel) -> None:
    header = saved.model.header
    str(saved.model)
    with suppress(PukekoError):  # some models refuse missing values
        saved.model.predict(header.with_rows([[None] * len(header.attributes)]))


def _within(positions: np.ndarray, count: int) -> bool:
    return positions.dtype.kind == "i" and bool(((positions >= 0) & (positions < count)).all())


def _require(holds: object, what: str) -> None:
    if not holds:
        raise Damaged(f"the parts of {what} do not fit together")
