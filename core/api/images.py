"""The plots of each tab, as image files."""

from core.api.pictures import picture_of
from core.api.schemes import as_classifier
from core.dataset.arguments import expect, expect_data
from core.dataset.table import Dataset
from core.figures.boundary_survey import boundaries
from core.figures.export import save_image
from core.results.base import Result
from core.results.comparison.table import Comparison
from core.scheme.kinds.classifier import Classifier, Model
from core.support.writing import FilePath


def save_plot(
    source: Dataset | Model | Result | Comparison,
    kind: str,
    path: FilePath,
    *,
    x: int | str | None = None,
    y: int | str | None = None,
    colour: int | str | None = None,
    label: str | None = None,
) -> None:
    """Save a plot as PNG, SVG, PDF or JPEG. `x`, `y` and `colour` are attributes, and `label` is a class label.

    Data has the kinds "scatter", "matrix" and "histogram", and a model has "tree". A classifier's result has "tree",
    "errors", "margins", "roc" and "precision-recall", and a comparison the last two. A clustering has "assignments"
    and "dendrogram".
    """
    save_image(picture_of(source, kind, x=x, y=y, colour=colour, label=label), path)


def save_boundary(
    source: Classifier | str | Model,
    data: Dataset,
    x: int | str,
    y: int | str,
    path: FilePath,
    *,
    all_rows: bool = False,
) -> None:
    """Save a picture of the decision boundary over two attributes, as PNG, SVG, PDF or JPEG.

    A classifier learns from just those two. A model is used as it is, with the others held at typical values.
    """
    expect("source", source, Classifier | str | Model, "a classifier, its line or a model")
    expect_data(data)
    source = source if isinstance(source, Model) else as_classifier(source)
    *_, finest = boundaries(source, data, data.index_of(x), data.index_of(y), all_rows)
    save_image(finest, path)
