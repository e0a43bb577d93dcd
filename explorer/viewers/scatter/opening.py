"""The ways into the plot window, for any tab."""

from collections.abc import Callable
from functools import partial

from PySide6.QtWidgets import QMenu, QWidget

from core.evaluation.predictions import Predictions
from core.figures.boundary_survey import possible_axes
from core.figures.result_plots import errors_picture, margins_picture
from core.figures.scatter import ScatterPicture
from core.results.classify import ClassifyOutput
from explorer.state.context import Context
from explorer.widgets.basics import add_item, in_turns

_NOT_KEPT = "That needs a finished run, and predictions kept under More options..."


def open_plot(parent: QWidget, context: Context, title: str, picture: ScatterPicture) -> None:
    from explorer.viewers.scatter.window import PlotWindow  # pyqtgraph is slow to import

    PlotWindow(parent, context, title, picture).show()


def add_errors_item(menu: QMenu, tab: QWidget, context: Context, name: str, predictions: Predictions | None) -> None:
    show = _opener(tab, context, f"Classifier errors: {name}", errors_picture, predictions)
    add_item(menu, "Visualize classifier errors", show, "" if predictions else _NOT_KEPT)


def add_margins_item(menu: QMenu, tab: QWidget, context: Context, name: str, predictions: Predictions | None) -> None:
    show = _opener(tab, context, f"Margin curve: {name}", margins_picture, predictions)
    why_not = ("" if predictions.is_nominal else "That needs a nominal class.") if predictions else _NOT_KEPT
    add_item(menu, "Visualize margin curve", show, why_not)


def add_boundary_item(menu: QMenu, tab: QWidget, context: Context, name: str, output: ClassifyOutput | None) -> None:
    def show() -> None:
        from explorer.viewers.scatter.boundary_window import BoundaryWindow

        assert output is not None
        BoundaryWindow(tab, context, f"Decision boundary: {name}", output).show()

    add_item(menu, "Visualize decision boundary", show, _why_no_boundary(output))


def _why_no_boundary(output: ClassifyOutput | None) -> str:
    if output is None:
        return "This run made no model."
    if len(possible_axes(output.model.header)) < 2:
        return "That needs two numeric or nominal attributes besides the class."
    return "" if output.trial else "A loaded model has no rows to draw. Re-evaluate it on a test set first."


def _opener(
    tab: QWidget,
    context: Context,
    title: str,
    plot: Callable[[Predictions], ScatterPicture],
    predictions: Predictions | None,
) -> Callable[[], None]:
    def show() -> None:
        assert predictions is not None
        in_turns(tab, partial(open_plot, tab, context, title, plot(predictions)))

    return show
