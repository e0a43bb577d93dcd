"""The plots of each tab, as image files. Each kind is a function of its source and of the options that it takes."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import partial
from inspect import signature
from typing import Any

from core.api.schemes import AnyClassifier, as_classifier
from core.api.summaries import required_histogram
from core.dataset.arguments import as_dataset, is_frame, refuse_given
from core.dataset.table import Data, Dataset
from core.evaluation.curves import ThresholdCurve
from core.experiments.choosing_k import ChoiceOfK
from core.experiments.curves import Curve
from core.experiments.output import short_names
from core.experiments.ranks import Ranks
from core.experiments.spread import fold_boxes
from core.experiments.tested import Tested
from core.explain.cost_curve import cost_chart
from core.explain.reachability import reachability_chart
from core.explain.trials import trials_chart
from core.figures.boundary_survey import boundaries
from core.figures.boxes import boxes_by_class
from core.figures.cluster_plots import report_picture
from core.figures.dendrogram import Dendrogram
from core.figures.export import save_image
from core.figures.matrix import MatrixPicture
from core.figures.network import NetworkPicture, why_not_drawn
from core.figures.overlay import CurveKind
from core.figures.pictures import BarsPicture, CurvePicture, HistogramPicture, HistogramsPicture, Picture, TreePicture
from core.figures.result_plots import errors_picture, margins_picture
from core.figures.scatter import ScatterPicture
from core.figures.tree_layout import collapsed_past
from core.results.classify import ClassifierResult
from core.results.cluster import ClustererResult
from core.results.comparison.curves import required_overlay
from core.results.comparison.table import Comparison
from core.scheme.kinds.classifier import Model
from core.scheme.shapes.network import Network
from core.scheme.shapes.offering import shape_of
from core.scheme.shapes.reachability import Reachability
from core.scheme.shapes.tree import Tree
from core.scheme.shapes.trials import Trials
from core.support.errors import DataError, OptionError, did_you_mean, listed
from core.support.notebook import DrawsItself, progress_bar
from core.support.writing import FilePath

_Chosen = int | str | None
_Kinds = dict[str, Callable[..., Picture]]
_MOST_IN_A_MATRIX, _MOST_HISTOGRAMS = 10, 40  # attributes: more could not be read on a page
_MOST_NODES = 400


def save_plot(
    source: object,
    kind: str,
    path: FilePath,
    *,
    x: int | str | None = None,
    y: int | str | None = None,
    colour: int | str | None = None,
    label: str | int | None = None,
    bins: int | None = None,
) -> None:
    """Save a plot as PNG, SVG, PDF or JPEG. `x`, `y` and `colour` are attributes, and `label` is a class label.

    The manual's page on the Python API lists the kinds of each source, and so does the error for a wrong one.
    """
    save_image(picture_of(source, kind, x=x, y=y, colour=colour, label=label, bins=bins), path)


def plot(
    source: object,
    kind: str,
    *,
    x: int | str | None = None,
    y: int | str | None = None,
    colour: int | str | None = None,
    label: str | int | None = None,
    bins: int | None = None,
) -> "Plot":
    """As `save_plot`, but for a notebook to show."""
    return Plot(picture_of(source, kind, x=x, y=y, colour=colour, label=label, bins=bins))


@progress_bar()
def plot_boundary(
    source: AnyClassifier | Model, data: Data, x: int | str, y: int | str, *, all_rows: bool = False
) -> "Plot":
    """As `save_boundary`, but for a notebook to show."""
    data = as_dataset(data)
    source = source if isinstance(source, Model) else as_classifier(source)
    *_, finest = boundaries(source, data, data.index_of(x), data.index_of(y), all_rows)
    return Plot(finest)


@dataclass(frozen=True, eq=False, repr=False)
class Plot(DrawsItself):
    picture: Picture


def save_boundary(
    source: AnyClassifier | Model,
    data: Data,
    x: int | str,
    y: int | str,
    path: FilePath,
    *,
    all_rows: bool = False,
) -> None:
    """Save a picture of the decision boundary over two attributes, as PNG, SVG, PDF or JPEG.

    A classifier learns from just those two. A model is used as it is, with the others held at typical values.
    """
    save_image(plot_boundary(source, data, x, y, all_rows=all_rows).picture, path)


def picture_of(source: object, kind: str, **options: object) -> Picture:
    source = as_dataset(source) if is_frame(source) else source
    kinds = next((kinds for owner, kinds in _KINDS.items() if isinstance(source, owner)), {})
    if kind not in kinds:
        offered = listed([f"'{each}'" for each in kinds], 10) or "none"
        raise OptionError(f"This {type(source).__name__} has no plot {kind!r}. It has {offered}.")
    taken = {name: options.pop(name) for name in signature(kinds[kind]).parameters if name in options}
    refuse_given(f"The plot '{kind}'", **options)
    return kinds[kind](source, **taken)


def _with_axes(picture: ScatterPicture, x: _Chosen, y: _Chosen, colour: _Chosen) -> ScatterPicture:
    chosen = {"colour": colour, "x": x, "y": y}
    indices: dict[str, Any] = {name: picture.data.index_of(each) for name, each in chosen.items() if each is not None}
    return replace(picture, **indices)


def _scatter(data: Dataset, x: _Chosen, y: _Chosen, colour: _Chosen) -> Picture:
    return _with_axes(ScatterPicture(data, 0, min(1, len(data.attributes) - 1), data.class_index), x, y, colour)


def _matrix(data: Dataset, colour: _Chosen) -> Picture:
    shown = _all_attributes(data, _MOST_IN_A_MATRIX, "Take some out with the filter Remove.")
    return MatrixPicture(data, shown, shown[::-1], data.class_index if colour is None else data.index_of(colour))


def _histogram(data: Dataset, x: _Chosen, bins: int | None) -> Picture:
    if x is None:
        return HistogramsPicture(data, _all_attributes(data, _MOST_HISTOGRAMS, "Name one with x."), bar_count=bins)
    return HistogramPicture(required_histogram(data, x, bins))


def _shares(data: Dataset, x: _Chosen, bins: int | None) -> Picture:
    bars = required_histogram(data, x or 0, bins)
    return BarsPicture(HistogramPicture(bars), range(len(bars.heights)), as_shares=True)


def _box(data: Dataset, x: _Chosen) -> Picture:
    return boxes_by_class(data, data.index_of(x or 0))


def _all_attributes(data: Dataset, most: int, advice: str) -> range:
    if len(data.attributes) > most:
        raise DataError(f"This plot has room for {most} attributes, and the data has {len(data.attributes)}. {advice}")
    return range(len(data.attributes))


def _tree(source: Model | ClassifierResult | ClustererResult) -> Picture:
    if (tree := shape_of(source, Tree)) is None:
        raise DataError("This model is not a tree.")
    return TreePicture(tree, collapsed_past(tree, _MOST_NODES))


def _graph(source: Model | ClassifierResult) -> Picture:
    if (network := shape_of(source, Network)) is None:
        raise DataError("This model is not a network.")
    if reason := why_not_drawn(network):
        raise DataError(reason)
    return NetworkPicture.of(network)


def _trials(source: Model | ClassifierResult) -> Picture:
    if (trials := shape_of(source, Trials)) is None:
        raise DataError("This model tried no settings.")
    return trials_chart(trials)


def _reachability(source: ClustererResult) -> Picture:
    if (order := shape_of(source, Reachability)) is None:
        raise DataError("Only OPTICS gives a reachability plot.")
    return reachability_chart(order)


def _errors(result: ClassifierResult, x: _Chosen, y: _Chosen, colour: _Chosen) -> Picture:
    return _with_axes(errors_picture(result.predictions), x, y, colour)


def _margins(result: ClassifierResult) -> Picture:
    return margins_picture(result.predictions)


def _threshold_curve(result: ClassifierResult, label: str | None) -> ThresholdCurve:
    first = next(iter(result.predictions.data.class_attribute.labels), "")
    return result.threshold_curve(first if label is None else label)


def _cost(result: ClassifierResult, label: str | None) -> Picture:
    return cost_chart(_threshold_curve(result, label))


def _curve(kind: CurveKind, result: ClassifierResult, label: str | None) -> Picture:
    picture = CurvePicture(_threshold_curve(result, label), kind.x, kind.y)
    if not len(picture.points):
        raise DataError(f"There is no curve for '{picture.curve.label}': it needs test rows in and outside that class.")
    return picture


def _overlay(kind: CurveKind, comparison: Comparison, label: str | int | None) -> Picture:
    if len(comparison.groups) > 1:
        raise OptionError("A plot has the curves on one data set. Compare the classifiers on that one alone.")
    return required_overlay(comparison.groups[0], "" if label is None else str(label), kind)


def _assignments(result: ClustererResult, x: _Chosen, y: _Chosen, colour: _Chosen) -> Picture:
    assert result.evaluation is not None
    return _with_axes(report_picture(result.evaluation), x, y, colour)


def _dendrogram(result: ClustererResult) -> Picture:
    if (picture := shape_of(result, Dendrogram)) is None:
        raise DataError("Only HierarchicalClusterer gives a dendrogram.")
    return picture


def _curve_kinds(plot: Callable[..., Picture]) -> _Kinds:
    return {kind.title.lower(): partial(plot, kind) for kind in CurveKind}


def _folds(tested: Tested, x: _Chosen) -> Picture:
    names = short_names(tested.analysis.line_names)
    if isinstance(x, str) and x not in names:
        raise OptionError(f"The results have no data set '{x}'.{did_you_mean(x, names)}")
    line = names.index(x) if isinstance(x, str) else tested.analysis.numbered_cell(x or 1, 1)[0]
    return fold_boxes(tested.analysis, line)


_OF_MODELS: _Kinds = {"tree": _tree, "graph": _graph, "trials": _trials}
_KINDS: dict[type, _Kinds] = {
    Dataset: {"scatter": _scatter, "matrix": _matrix, "histogram": _histogram, "shares": _shares, "box": _box},
    Model: _OF_MODELS,
    ClassifierResult: {**_OF_MODELS, "errors": _errors, "margins": _margins, "cost": _cost, **_curve_kinds(_curve)},
    Tested: {"box": _folds, "ranks": lambda tested: Ranks.of(tested.analysis).picture},
    ChoiceOfK: _Kinds(elbow=lambda choice: choice.elbow_chart, silhouette=lambda choice: choice.silhouette_chart),
    Curve: _Kinds(curve=lambda curve: curve.chart),
    Comparison: _curve_kinds(_overlay),
    ClustererResult: {
        "assignments": _assignments,
        "dendrogram": _dendrogram,
        "tree": _tree,
        "reachability": _reachability,
    },
}
