"""Opening and saving data and models."""

from collections.abc import Sequence
from typing import TYPE_CHECKING

from core import dataset
from core.api.outsider import Outsider
from core.api.schemes import as_classifier
from core.dataset.arguments import as_dataset, expect, is_frame, refuse_given
from core.dataset.table import Data, Dataset
from core.formats.opening import read_file
from core.formats.reading import ImportSettings
from core.formats.saving import save_data
from core.results.classify import ClassifierResult
from core.results.cluster import ClustererResult, SavedClustering
from core.results.saved import SavedModel
from core.scheme.kinds.classifier import Classifier, Model
from core.storage.files import read_clustering, read_model, write_model
from core.support.errors import OptionError
from core.support.notebook import progress_bar, warn
from core.support.writing import FilePath

if TYPE_CHECKING:
    from numpy.typing import ArrayLike
    from pandas import DataFrame


@progress_bar()
def load(path: FilePath, settings: ImportSettings | None = None, *, like: "Data | None" = None) -> Dataset:
    """Open a data file, a folder of texts, or a sample by its name. The class is last, unless the file marks another.

    `like` is the training data, if this is its test set. Whatever the reader assumed comes as a warning.
    """
    reading = read_file(path, settings, None if like is None else as_dataset(like, "like"))
    warn(*reading.notes)
    return reading.data


def from_pandas(
    frame: "DataFrame", *, relation: str | None = None, strings: Sequence[str] = (), weights: "ArrayLike | None" = None
) -> Dataset:
    """A DataFrame as a Dataset, whose class is its last column. Any function that takes data does this by itself.

    The columns in `strings` are free text, not labels. `weights` has a number for each row.
    """
    if not is_frame(frame):
        raise OptionError(f"'frame' must be a pandas DataFrame, but it is of type {type(frame).__name__}.")
    return dataset.frames.from_frame(frame, relation, [strings] if isinstance(strings, str) else strings, weights)


def save(data: Data, path: FilePath, *, format: str | None = None) -> None:
    """Write a file that reads back with the same values: CSV if its name ends in .csv or .tsv, and otherwise ARFF.

    Whatever the name, `format` may be "arff", "csv", "tsv", "xrff", "json", "c45" or "libsvm". What that cannot hold
    comes as a warning.
    """
    data = as_dataset(data)
    if losses := save_data(data, path, format_name=format):
        warn(losses)


def save_model(
    source: ClassifierResult | Model | ClustererResult | SavedClustering,
    path: FilePath,
    *,
    classifier: Classifier | str | None = None,
) -> None:
    """Write a model file, as Save model does. A bare model needs the `classifier` that made it; a result knows it."""
    if isinstance(source, ClustererResult | SavedClustering):
        refuse_given("A clustering", classifier=classifier)
        write_model(source.saved if isinstance(source, ClustererResult) else source, path)
        return
    expect("source", source, ClassifierResult | Model, "a result of evaluate or cluster, or a classifier's model")
    if isinstance(source, ClassifierResult):
        if source.request:
            refuse_given("A result knows what made it, and", classifier=classifier)
            classifier = source.request.scheme
        source = source.model
    if classifier is None:
        raise OptionError("A model file says which classifier made it. Use save_model(model, path, classifier=...).")
    if isinstance(scheme := as_classifier(classifier), Outsider):
        raise OptionError("A model file holds no code, so it cannot hold a scikit-learn model. Save that with joblib.")
    write_model(SavedModel(scheme, source), path)


def load_model(path: FilePath) -> Model:
    """The model in a file from `save_model`, Save model or `-d`. Opening it runs no code from the file."""
    saved, notes = read_model(path)
    warn(*notes)
    return saved.model


def load_clusters(path: FilePath) -> SavedClustering:
    """The clusters in a file from `save_model`, from Save model in the Cluster tab, or from `-d`."""
    saved, notes = read_clustering(path)
    warn(*notes)
    return saved
