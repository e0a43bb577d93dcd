"""What Start does in each tab."""

from collections.abc import Sequence
from dataclasses import replace
from os import PathLike
from pathlib import Path
from typing import overload

from core.api.files import load, load_model
from core.api.schemes import AnyClassifier, as_classifier, as_scheme
from core.dataset.arguments import as_dataset, expect
from core.dataset.table import Data, Dataset
from core.evaluation.classification import retest
from core.evaluation.modes import CrossValidation, Mode, PercentageSplit, SuppliedTestSet, TrainingSet, mapped_for
from core.experiments.batch import Batch, Discretizing
from core.formats.files import locate
from core.results.associate import AssociatorRequest, AssociatorResult
from core.results.classify import ClassifierResult, TrainingRequest
from core.results.cluster import ClustererResult, ClusterTrainingRequest, SavedClustering
from core.results.comparison.names import numbered
from core.results.comparison.table import Comparison
from core.results.predicted_file import predict_file, predict_rows, save_predictions
from core.results.reports.classifier_output import ReportOptions, headline, reevaluation_text
from core.results.select import SelectionRequest, SelectionResult
from core.results.source import Source
from core.scheme.base import Family
from core.scheme.kinds.associator import Associator
from core.scheme.kinds.classifier import Model
from core.scheme.kinds.clusterer import Clusterer
from core.scheme.kinds.selection import Evaluator, Search
from core.scheme.kinds.supplied import as_it_is_warning, unknown_steps_note
from core.support.errors import OptionError
from core.support.notebook import progress_bar, warn
from core.support.writing import FilePath

ClassifierMode = CrossValidation | PercentageSplit | SuppliedTestSet | TrainingSet


@progress_bar()
def evaluate(
    classifier: AnyClassifier, data: Data, mode: ClassifierMode | None = None, *, fold_models: bool = False
) -> ClassifierResult:
    """Build the model of all the data, and test the classifier: by ten-fold cross-validation unless told otherwise.

    With `fold_models`, the report has the model of each fold or split too.
    """
    classifier = as_classifier(classifier)
    data = as_dataset(data)
    result = TrainingRequest(classifier, data, _classifier_mode(mode), fold_models=fold_models).run()
    if isinstance(mode, SuppliedTestSet):
        _warn_of_steps(data, mode)
    return result


@overload
def reevaluate(model: Model, test: Data, *, is_raw: bool = False) -> ClassifierResult: ...
@overload
def reevaluate(model: SavedClustering, test: Data, *, is_raw: bool = False) -> ClustererResult: ...
@progress_bar()
def reevaluate(
    model: Model | SavedClustering, test: Data, *, is_raw: bool = False
) -> ClassifierResult | ClustererResult:
    """Test a model that exists already. Without its training rows there are no relative errors.

    If the test set `is_raw`, it first goes through the filters that the training data went through.
    """
    expect("model", model, Model | SavedClustering, "a classifier's model, or what load_clusters gives")
    test = as_dataset(test, "test")
    if isinstance(model, SavedClustering):
        return model.request(None, SuppliedTestSet(test, is_raw=is_raw)).run()
    evaluation = retest(model, mode := mapped_for(SuppliedTestSet(test, is_raw=is_raw), model))
    _warn_of_steps(model.header, mode)
    text = reevaluation_text(evaluation, evaluation.predictions.data, ReportOptions())
    return ClassifierResult(None, text, headline(evaluation), model, evaluation)


@progress_bar()
def predict(
    model: Model | ClassifierResult | FilePath,
    data: "Data | FilePath",
    *,
    keep: Sequence[int | str] = (),
    probabilities: bool = False,
    out: FilePath | None = None,
) -> Dataset:
    """Predict raw rows, which first go through the filters that the training data went through.

    The answer has the columns in `keep`, and then the prediction under the name of the class. `out` saves it as CSV.
    """
    expect("model", model, Model | ClassifierResult | str | PathLike, "a model, a result or a model file")
    data = data if isinstance(data, str | PathLike) else as_dataset(data)
    if not isinstance(model, Model):
        model = model.model if isinstance(model, ClassifierResult) else load_model(model)
    found = predict_rows(model, data) if isinstance(data, Dataset) else predict_file(model, data)
    warn(*found.notes)
    table = found.table([keep] if isinstance(keep, str) else keep, probabilities)
    if out is not None:
        save_predictions(table, out)
    return table


def _warn_of_steps(train: Dataset, test: SuppliedTestSet) -> None:
    warning = "" if test.is_raw else as_it_is_warning(train, test.data)
    doubts = filter(None, [unknown_steps_note(train, test.data)] if test.is_raw else [])
    warn(*([f"{warning} To put it through them, give is_raw=True."] if warning else [*doubts, *test.notes(train)]))


@progress_bar()
def compare(
    classifiers: Sequence[AnyClassifier],
    data: Sequence["Data | FilePath"],
    mode: ClassifierMode | None = None,
    *,
    discretize: str = "first",
) -> Comparison:
    """Test each classifier on each data set. Print the answer for its table.

    For a scheme that cannot take numeric attributes, `discretize` is "first", inside the "folds", or "never".
    """
    if any(isinstance(each, str) or not isinstance(each, Sequence) for each in (classifiers, data)):
        raise OptionError('compare takes two lists, as in: compare(["J48", "NaiveBayes"], ["iris"])')
    batch = Batch([*map(as_classifier, classifiers)], _classifier_mode(mode), Discretizing.named(discretize))
    given = as_sources(data)
    sources = [each if isinstance(each, Source) else Source(each, load(each)) for each in given]
    return Comparison.of(batch.run(sources))


def as_sources(data: Sequence["Data | FilePath"]) -> list[Source | Path]:
    """Results are grouped by name, so tables of one relation are numbered. A DataFrame has no name of its own."""
    given = [locate(each) if isinstance(each, str | PathLike) else as_dataset(each) for each in data]
    names = iter(numbered([each.relation for each in given if isinstance(each, Dataset)]))
    sources: list[Source | Path] = []
    for original, each in zip(data, given, strict=True):
        if isinstance(each, Path):
            sources.append(each)
        else:
            name = next(names)
            sources.append(Source(Path(f"{name}.arff"), each if each is original else replace(each, relation=name)))
    return sources


@progress_bar()
def cluster(
    clusterer: Clusterer | str, data: Data, mode: Mode | None = None, *, ignore: Sequence[int | str] = ()
) -> ClustererResult:
    """Find clusters with the scheme that a line such as `SimpleKMeans -N 3` names, leaving some attributes out."""
    scheme = as_scheme("clusterer", clusterer, Clusterer, Family.CLUSTERER)
    data = as_dataset(data)
    expect("mode", mode, Mode | None, "a mode such as pukeko.ClassesToClusters()")
    ignored = tuple(sorted(set(map(data.index_of, [ignore] if isinstance(ignore, str) else ignore))))
    return ClusterTrainingRequest(scheme, data, mode or TrainingSet(), ignored).run()


@progress_bar()
def associate(associator: Associator | str, data: Data) -> AssociatorResult:
    """Find association rules with the scheme that a line such as `Apriori -N 20 -C 0.8` names."""
    scheme = as_scheme("associator", associator, Associator, Family.ASSOCIATOR)
    data = as_dataset(data)
    return AssociatorRequest(scheme, data).run()


@progress_bar()
def select_attributes(
    evaluator: Evaluator | str, search: Search | str, data: Data, mode: CrossValidation | TrainingSet | None = None
) -> SelectionResult:
    """Rank or select attributes, given lines such as `InfoGainAttributeEval` and `Ranker -N 3`.

    With cross-validation, it is done in each fold, to see how steady the choice is.
    """
    scheme = as_scheme("evaluator", evaluator, Evaluator, Family.ATTRIBUTE_EVALUATOR)
    method = as_scheme("search", search, Search, Family.SEARCH_METHOD)
    data = as_dataset(data)
    expect("mode", mode, CrossValidation | TrainingSet | None, "pukeko.TrainingSet() or pukeko.CrossValidation()")
    return SelectionRequest(scheme, data, method, mode if isinstance(mode, CrossValidation) else None).run()


def _classifier_mode(mode: ClassifierMode | None) -> ClassifierMode:
    expect("mode", mode, ClassifierMode | None, "a classifier's test, such as pukeko.CrossValidation(5)")
    return mode or CrossValidation()
