"""Opening and saving data and models."""

import warnings

from core.api.schemes import as_classifier
from core.dataset.arguments import expect, expect_data, refuse_given
from core.dataset.table import Dataset
from core.formats.opening import read_file
from core.formats.reading import ImportSettings
from core.formats.saving import save_data
from core.results.classify import ClassifierResult
from core.results.saved import SavedModel
from core.scheme.kinds.classifier import Classifier, Model
from core.storage.files import read_model, write_model
from core.support.errors import OptionError
from core.support.writing import FilePath


def load(path: FilePath, settings: ImportSettings | None = None, *, like: Dataset | None = None) -> Dataset:
    """Open a data file, a folder of texts, or a sample by its name. The class is last, unless the file marks another.

    `like` is the training data, if this is its test set. Whatever the reader assumed comes as a warning.
    """
    reading = read_file(path, settings, like)
    for note in reading.notes:
        warnings.warn(note, stacklevel=2)
    return reading.data


def save(data: Dataset, path: FilePath, *, format: str | None = None) -> None:
    """Write a file that reads back with the same values: CSV if its name ends in .csv or .tsv, and otherwise ARFF.

    Whatever the name, `format` may be "arff", "csv", "tsv", "xrff", "json", "c45" or "libsvm". What that cannot hold
    comes as a warning.
    """
    expect_data(data)
    if losses := save_data(data, path, format_name=format):
        warnings.warn(losses, stacklevel=2)


def save_model(source: ClassifierResult | Model, path: FilePath, *, classifier: Classifier | str | None = None) -> None:
    """Write a model file, as Save model does. A bare model needs the `classifier` that made it; a result knows it."""
    expect("source", source, ClassifierResult | Model, "a result of core.evaluate, or a classifier's model")
    if isinstance(source, ClassifierResult):
        if source.request:
            refuse_given("A result knows what made it, and", classifier=classifier)
            classifier = source.request.scheme
        source = source.model
    if classifier is None:
        raise OptionError("A model file says which classifier made it. Use save_model(model, path, classifier=...).")
    write_model(SavedModel(as_classifier(classifier), source), path)


def load_model(path: FilePath) -> Model:
    """The model in a file from `save_model`, Save model or `-d`. Opening it runs no code from the file."""
    saved, notes = read_model(path)
    for note in notes:
        warnings.warn(note, stacklevel=2)
    return saved.model
