"""What Start does in each tab."""

import warnings
from collections.abc import Sequence
from os import PathLike
from pathlib import Path

from core.api.files import load, load_model
from core.api.schemes import as_classifier, as_scheme
from core.dataset.arguments import expect, expect_data
from core.dataset.table import Dataset
from core.evaluation.classification import retest
from core.evaluation.modes import CrossValidation, Mode, PercentageSplit, SuppliedTestSet, TrainingSet, mapped_for
from core.evaluation.supplied import as_it_is_warning, unknown_steps_note
from core.experiments.batch import Batch, Discretizing
from core.formats.files import locate
from core.results.associate import AssociatorRequest, AssociatorResult
from core.results.classify import ClassifierResult, TrainingRequest
from core.results.cluster import ClustererResult, ClusterTrainingRequest
from core.results.comparison.names import numbered
from core.results.comparison.table import Comparison
from core.results.predicted_file import predict_file, predict_rows, save_predictions
from core.results.reports.classifier_output import ReportOptions, headline, reevaluation_text
from core.results.select import SelectionRequest, SelectionResult
from core.results.source import Source
from core.scheme.base import Family
from core.scheme.kinds.associator import Associator
from core.scheme.kinds.classifier import Classifier, Model
from core.scheme.kinds.clusterer import Clusterer
from core.scheme.kinds.selection import Evaluator, Search
from core.support.errors import OptionError
from core.support.writing import FilePath

ClassifierMode = CrossValidation | PercentageSplit | SuppliedTestSet | TrainingSet


def evaluate(
    classifier: Classifier | str, data: Dataset, mode: ClassifierMode | None = None, *, fold_models: bool = False
) -> ClassifierResult:
    """Build the model of all the data, and test the classifier: by ten-fold cross-validation unless told otherwise.

    With `fold_models`, the report has the model of each fold or split too.
    """
    classifier = as_classifier(classifier)
    expect_data(data)
    result = TrainingRequest(classifier, data, _classifier_mode(mode), fold_models=fold_models).run()
    if isinstance(mode, SuppliedTestSet):
        _warn_of_steps(data, mode)
    return result


def reevaluate(model: Model, test: Dataset, *, is_raw: bool = False) -> ClassifierResult:
    """Test a model that exists already. Without its training rows there are no relative errors.

    If the test set `is_raw`, it first goes through the filters that the training data went through.
    """
    expect("model", model, Model, "a classifier's model")
    expect_data(test, "test")
    evaluation = retest(model, mode := mapped_for(SuppliedTestSet(test, is_raw=is_raw), model))
    _warn_of_steps(model.header, mode)
    text = reevaluation_text(evaluation, evaluation.predictions.data, ReportOptions())
    return ClassifierResult(None, text, headline(evaluation), model, evaluation)


def predict(
    model: Model | ClassifierResult | FilePath,
    data: Dataset | FilePath,
    *,
    keep: Sequence[int | str] = (),
    probabilities: bool = False,
    out: FilePath | None = None,
) -> Dataset:
    """Predict raw rows, which first go through the filters that the training data went through.

    The answer has the columns in `keep`, and then the prediction under the name of the class. `out` saves it as CSV.
    """
    expect("model", model, Model | ClassifierResult | str | PathLike, "a model, a result or a model file")
    expect("data", data, Dataset | str | PathLike, "a Dataset or a file")
    if not isinstance(model, Model):
        model = model.model if isinstance(model, ClassifierResult) else load_model(model)
    found = predict_rows(model, data) if isinstance(data, Dataset) else predict_file(model, data)
    for note in found.notes:
        warnings.warn(note, stacklevel=2)
    table = found.table([keep] if isinstance(keep, str) else keep, probabilities)
    if out is not None:
        save_predictions(table, out)
    return table


def _warn_of_steps(train: Dataset, test: SuppliedTestSet) -> None:
    warning = "" if test.is_raw else as_it_is_warning(train, test.data)
    doubts = filter(None, [unknown_steps_note(train, test.data)] if test.is_raw else [])
    for note in [f"{warning} To put it through them, give is_raw=True."] if warning else [*doubts, *test.notes(train)]:
        warnings.warn(note, stacklevel=3)


def compare(
    classifiers: Sequence[Classifier | str],
    data: Sequence[Dataset | FilePath],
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
    # Results are grouped by file, so two tables of one relation must not get the same file name.
    names = iter(numbered([each.relation for each in data if isinstance(each, Dataset)]))
    sources = [
        Source(Path(f"{next(names)}.arff"), each) if isinstance(each, Dataset) else Source(locate(each), load(each))
        for each in data
    ]
    return Comparison.of(batch.run(sources))


def cluster(
    clusterer: Clusterer | str, data: Dataset, mode: Mode | None = None, *, ignore: Sequence[int | str] = ()
) -> ClustererResult:
    """Find clusters with the scheme that a line such as `SimpleKMeans -N 3` names, leaving some attributes out."""
    scheme = as_scheme("clusterer", clusterer, Clusterer, Family.CLUSTERER)
    expect_data(data)
    expect("mode", mode, Mode | None, "a mode such as core.ClassesToClusters()")
    ignored = tuple(sorted(set(map(data.index_of, [ignore] if isinstance(ignore, str) else ignore))))
    return ClusterTrainingRequest(scheme, data, mode or TrainingSet(), ignored).run()


def associate(associator: Associator | str, data: Dataset) -> AssociatorResult:
    """Find association rules with the scheme that a line such as `Apriori -N 20 -C 0.8` names."""
    scheme = as_scheme("associator", associator, Associator, Family.ASSOCIATOR)
    expect_data(data)
    return AssociatorRequest(scheme, data).run()


def select_attributes(
    evaluator: Evaluator | str, search: Search | str, data: Dataset, mode: CrossValidation | TrainingSet | None = None
) -> SelectionResult:
    """Rank or select attributes, given lines such as `InfoGainAttributeEval` and `Ranker -N 3`.

    With cross-validation, it is done in each fold, to see how steady the choice is.
    """
    scheme = as_scheme("evaluator", evaluator, Evaluator, Family.ATTRIBUTE_EVALUATOR)
    method = as_scheme("search", search, Search, Family.SEARCH_METHOD)
    expect_data(data)
    expect("mode", mode, CrossValidation | TrainingSet | None, "core.TrainingSet() or core.CrossValidation()")
    return SelectionRequest(scheme, data, method, mode if isinstance(mode, CrossValidation) else None).run()


def _classifier_mode(mode: ClassifierMode | None) -> ClassifierMode:
    expect("mode", mode, ClassifierMode | None, "a classifier's test, such as core.CrossValidation(5)")
    return mode or CrossValidation()
