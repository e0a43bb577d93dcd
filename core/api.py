"""The functions of the Python API. Import them from `core`."""

import warnings
from collections.abc import Sequence
from functools import cache
from pathlib import Path
from typing import TYPE_CHECKING, cast

from core.catalogue import BUILT_IN
from core.classifiers.base import Classifier, Model
from core.dataset.table import Cell, Dataset
from core.errors import OptionError
from core.evaluation.modes import CrossValidation, Mode, SuppliedTestSet, TrainingSet
from core.evaluation.run import Result, Trial, retest
from core.filters.base import Filter
from core.filters.bins import Discretizer
from core.formats.cost_matrix import named_costs
from core.formats.files import FilePath, locate
from core.formats.opening import read_file
from core.formats.reading import ImportSettings
from core.formats.saving import save_data
from core.reports.classifier_output import ReportOptions, classifier_output
from core.reports.listings import PredictionOutput
from core.reports.model_output import reevaluation_text
from core.scheme.base import Family, refuse
from core.scheme.parsing import parse_scheme
from core.scheme.registry import Registry

if TYPE_CHECKING:
    from core.comparison.table import Comparison
    from core.runs.associate import AssociationResult
    from core.runs.cluster import ClusterResult
    from core.runs.findings import Findings
    from core.runs.select import SelectOutput


def load(path: FilePath, settings: ImportSettings | None = None, *, like: Dataset | None = None) -> Dataset:
    """Open an ARFF, CSV, TSV or xlsx file, or a sample by its name. The class is the last attribute.

    `like` is the training data, if this is its test set. Whatever the reader assumed comes as a warning.
    """
    reading = read_file(path, settings, like)
    for note in reading.notes:
        warnings.warn(note, stacklevel=2)
    return reading.data


def save(data: Dataset, path: FilePath) -> None:
    """Write a file that reads back with the same values: CSV if its name ends in .csv or .tsv, and otherwise ARFF."""
    if losses := save_data(data, path):
        warnings.warn(losses, stacklevel=2)


def save_model(trained: Result | Model, path: FilePath, classifier: Classifier | None = None) -> None:
    """Write a model file, as Save model does. A bare model needs the `classifier` that made it; a result knows it."""
    from core.runs.saved import SavedModel  # like the next, not needed by most programs
    from core.storage.files import write_model

    if isinstance(trained, Result):
        classifier, trained = trained.classifier, trained.model
    if classifier is None:
        raise OptionError("A model file says which classifier made it. Use save_model(model, path, classifier).")
    write_model(SavedModel(classifier, trained), path)


def load_model(path: FilePath) -> Model:
    """The model in a file from `save_model`, Save model or `-d`. Opening it runs no code from the file."""
    from core.storage.files import read_model

    saved, notes = read_model(path)
    for note in notes:
        warnings.warn(note, stacklevel=2)
    return saved.model


def classifier(configuration: str) -> Classifier:
    """The classifier that a line such as `J48 -C 0.25 -M 1` names. A package's scheme needs no installing here."""
    return cast(Classifier, parse_scheme(configuration, _registry(), Family.CLASSIFIER))


def data_filter(configuration: str) -> Filter:
    """The filter that a line such as `supervised.attribute.Discretize -D` names."""
    return cast(Filter, parse_scheme(configuration, _registry(), Family.FILTER))


def reevaluate(model: Model, test: Dataset) -> Trial:
    """Test a model that exists already. Without its training rows there are no relative errors."""
    return retest(model, SuppliedTestSet(test))


def cluster(
    configuration: str, data: Dataset, mode: Mode | None = None, *, ignore: Sequence[str | int] = ()
) -> "ClusterResult":
    """Find clusters with the scheme that a line such as `SimpleKMeans -N 3` names, leaving some attributes out."""
    from core.clusterers.base import Clusterer
    from core.runs.cluster import ClusterRequest, ClusterResult

    clusterer = cast(Clusterer, parse_scheme(configuration, _registry(), Family.CLUSTERER))
    ignored = tuple(sorted(set(map(data.index_of, [ignore] if isinstance(ignore, str) else ignore))))
    request = ClusterRequest(clusterer, data, mode or TrainingSet(), ignored)
    return ClusterResult(request, request.run())


def associate(configuration: str, data: Dataset) -> "AssociationResult":
    """Find association rules with the scheme that a line such as `Apriori -N 20 -C 0.8` names."""
    from core.associations.base import Associator
    from core.runs.associate import AssociateRequest, AssociationResult

    request = AssociateRequest(cast(Associator, parse_scheme(configuration, _registry(), Family.ASSOCIATOR)), data)
    return AssociationResult(request, request.run())


def report(result: "Trial | Findings", *, entropy: bool = False, predictions: str = "Null", costs: str = "") -> str:
    """The text that the result's tab shows. The options are for a classifier's.

    `predictions` is a line such as `PlainText -distribution`. `costs` is a cost file, or a matrix such as `[0 5; 1 0]`.
    """
    if not isinstance(result, Trial):
        return result.text
    listing = cast(PredictionOutput, parse_scheme(predictions, _registry(), Family.PREDICTION_OUTPUT))
    options = ReportOptions(entropy=entropy, predictions=listing, costs=named_costs(costs))
    refuse(options.problems(result.predictions.data))
    if isinstance(result, Result):
        return classifier_output(result, options)
    return reevaluation_text(result, result.predictions.data, options)


def working(result: "Result | Findings", *, row: int | None = None, case: Sequence[Cell] | None = None) -> str:
    """The working behind a result, such as a classifier's tree, rules and summary.

    Or that of one prediction: for the test `row` with this number, from 1, or for a new `case`, which has a value for
    each attribute but the class.
    """
    from core.documents.text import document_text  # like the next two, not needed by most programs
    from core.explain.prediction import case_working, row_working
    from core.explain.result import result_working

    if not isinstance(result, Result):
        return document_text(result.working())
    if case is not None:
        return document_text(case_working(result.model, result, case))
    if row is not None:
        return document_text(row_working(result.model, result, row - 1))
    return document_text(result_working(result.model, result))


def save_boundary(
    source: Classifier | Model, data: Dataset, x: int | str, y: int | str, path: FilePath, *, all_rows: bool = False
) -> None:
    """Save a picture of the decision boundary over two attributes, as PNG, SVG, PDF or JPEG.

    A classifier learns from just those two. A model is used as it is, with the others held at typical values.
    """
    from core.figures.boundary_survey import boundaries
    from core.figures.export import save_image

    *_, finest = boundaries(source, data, data.index_of(x), data.index_of(y), all_rows)
    save_image(finest, path)


def filter_working(scheme: Filter, data: Dataset) -> str:
    """Where a Discretize filter cuts this data, and why."""
    from core.documents.text import document_text
    from core.explain.discretizing import discretize_working

    if not isinstance(scheme, Discretizer):
        raise OptionError(f"{scheme.short_name()} has no working to show. Only the Discretize filters have.")
    return document_text(discretize_working(scheme, data))


def compare(
    classifiers: Sequence[Classifier | str],
    data: Sequence[Dataset | FilePath],
    mode: Mode | None = None,
    *,
    discretize: str = "first",
) -> "Comparison":
    """Test each classifier on each data set. Print the answer for its table.

    For a scheme that cannot take numeric attributes, `discretize` is "first", inside the "folds", or "never".
    """
    from core.comparison.batch import Batch, Discretizing
    from core.comparison.table import Comparison
    from core.runs.source import Source

    if isinstance(classifiers, str) or not isinstance(data, Sequence) or isinstance(data, str):
        raise OptionError('compare takes two lists, as in: compare(["J48", "NaiveBayes"], ["iris"])')
    schemes = [classifier(each) if isinstance(each, str) else each for each in classifiers]
    sources = [
        Source(Path(f"{each.relation}.arff"), each) if isinstance(each, Dataset) else Source(locate(each), load(each))
        for each in data
    ]
    return Comparison.of(Batch(schemes, mode or CrossValidation(), Discretizing.named(discretize)).run(sources))


def select_attributes(
    evaluator: str, search: str, data: Dataset, mode: CrossValidation | None = None
) -> "SelectOutput":
    """Rank or select attributes, given lines such as `InfoGainAttributeEval` and `Ranker -N 3`.

    With a mode, it is done in each fold, to see how steady the choice is.
    """
    from core.runs.select import SelectRequest
    from core.selection.base import Evaluator, Search

    if not isinstance(mode, CrossValidation | None):
        raise OptionError("Attributes are selected on all the data, or with the mode CrossValidation.")
    scheme = cast(Evaluator, parse_scheme(evaluator, _registry(), Family.ATTRIBUTE_EVALUATOR))
    return SelectRequest(
        scheme, data, cast(Search, parse_scheme(search, _registry(), Family.SEARCH_METHOD)), mode
    ).run()


@cache
def _registry() -> Registry:
    return Registry(BUILT_IN)
