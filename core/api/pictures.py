"""The kinds of `save_plot`. Each is a function of its source, and of just the options that it takes."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from inspect import signature

from core.dataset.arguments import refuse_given
from core.dataset.table import Dataset
from core.figures.cluster_plots import report_picture
from core.figures.dendrogram import Dendrogram
from core.figures.matrix import MatrixPicture
from core.figures.overlay import CurveKind
from core.figures.pictures import CurvePicture, HistogramsPicture, Picture, TreePicture
from core.figures.result_plots import errors_picture, margins_picture
from core.figures.scatter import ScatterPicture
from core.figures.tree_layout import collapsed_past
from core.results.classify import ClassifierResult
from core.results.cluster import ClustererResult
from core.results.comparison.curves import required_overlay
from core.results.comparison.table import Comparison
from core.scheme.kinds.classifier import Model
from core.scheme.shapes.offering import shape_of
from core.scheme.shapes.tree import Tree
from core.support.errors import DataError, OptionError, listed

_Chosen = int | str | None
_MOST_IN_A_MATRIX, _MOST_HISTOGRAMS = 10, 40  # attributes: more could not be read on a page
_MOST_NODES = 400


def picture_of(source: object, kind: str, **options: object) -> Picture:
    kinds = next((kinds for owner, kinds in _KINDS.items() if isinstance(source, owner)), {})
    if kind not in kinds:
        offered = listed([f"'{each}'" for each in kinds], 10) or "none"
        raise OptionError(f"This {type(source).__name__} has no plot {kind!r}. It has {offered}.")
    taken = {name: options.pop(name) for name in signature(kinds[kind]).parameters if name in options}
    refuse_given(f"The plot '{kind}'", **options)
    return kinds[kind](source, **taken)


def _turned(picture: ScatterPicture, x: _Chosen, y: _Chosen, colour: _Chosen) -> ScatterPicture:
    def place(chosen: _Chosen, usual: int) -> int:
        return usual if chosen is None else picture.data.index_of(chosen)

    ink = picture.colour if colour is None else picture.data.index_of(colour)
    return replace(picture, x=place(x, picture.x), y=place(y, picture.y), colour=ink)


def _scatter(data: Dataset, x: _Chosen, y: _Chosen, colour: _Chosen) -> Picture:
    return _turned(ScatterPicture(data, 0, min(1, len(data.attributes) - 1), data.class_index), x, y, colour)


def _matrix(data: Dataset, colour: _Chosen) -> Picture:
    shown = _all_attributes(data, _MOST_IN_A_MATRIX, "Take some out with the filter Remove.")
    return MatrixPicture(data, shown, shown[::-1], data.class_index if colour is None else data.index_of(colour))


def _histogram(data: Dataset, x: _Chosen) -> Picture:
    if x is None:
        return HistogramsPicture(data, _all_attributes(data, _MOST_HISTOGRAMS, "Name one with x."))
    histograms, index = HistogramsPicture(data, ()), data.index_of(x)
    if (picture := histograms.part(index)) is None:
        raise DataError(histograms.excuse(index))
    return picture


def _all_attributes(data: Dataset, most: int, advice: str) -> range:
    if len(data.attributes) > most:
        raise DataError(f"This plot has room for {most} attributes, and the data has {len(data.attributes)}. {advice}")
    return range(len(data.attributes))


def _tree(source: Model | ClassifierResult) -> Picture:
    if (tree := shape_of(source, Tree)) is None:
        raise DataError("This model is not a tree.")
    return TreePicture(tree, collapsed_past(tree, _MOST_NODES))


def _errors(result: ClassifierResult, x: _Chosen, y: _Chosen, colour: _Chosen) -> Picture:
    return _turned(errors_picture(result.predictions), x, y, colour)


def _margins(result: ClassifierResult) -> Picture:
    return margins_picture(result.predictions)


def _curve(kind: CurveKind, result: ClassifierResult, label: str | None) -> Picture:
    first = next(iter(result.predictions.data.class_attribute.labels), "")
    picture = CurvePicture(result.threshold_curve(first if label is None else label), kind.x, kind.y)
    if not len(picture.points):
        raise DataError(f"There is no curve for '{picture.curve.label}': it needs test rows in and outside that class.")
    return picture


def _overlay(kind: CurveKind, comparison: Comparison, label: str | None) -> Picture:
    if len(comparison.groups) > 1:
        raise OptionError("A plot has the curves on one data set. Compare the classifiers on that one alone.")
    return required_overlay(comparison.groups[0], label or "", kind)


def _assignments(result: ClustererResult, x: _Chosen, y: _Chosen, colour: _Chosen) -> Picture:
    assert result.evaluation is not None
    return _turned(report_picture(result.evaluation), x, y, colour)


def _dendrogram(result: ClustererResult) -> Picture:
    if (picture := shape_of(result, Dendrogram)) is None:
        raise DataError("Only HierarchicalClusterer gives a dendrogram.")
    return picture


_CURVES = {"roc": CurveKind.ROC, "precision-recall": CurveKind.PRECISION_RECALL}
_Kinds = dict[str, Callable[..., Picture]]
_OF_DATA: _Kinds = {"scatter": _scatter, "matrix": _matrix, "histogram": _histogram}
_OF_MODELS: _Kinds = {"tree": _tree}
_OF_CLASSIFIERS: _Kinds = {"tree": _tree, "errors": _errors, "margins": _margins}
_OF_CLASSIFIERS |= {word: partial(_curve, kind) for word, kind in _CURVES.items()}
_OF_COMPARISONS: _Kinds = {word: partial(_overlay, kind) for word, kind in _CURVES.items()}
_OF_CLUSTERS: _Kinds = {"assignments": _assignments, "dendrogram": _dendrogram}
_KINDS = {
    Dataset: _OF_DATA,
    Model: _OF_MODELS,
    ClassifierResult: _OF_CLASSIFIERS,
    Comparison: _OF_COMPARISONS,
    ClustererResult: _OF_CLUSTERS,
}
