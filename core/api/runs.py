"""What Start does in each tab."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING

from core.api.arguments import expect, expect_data
from core.api.files import load
from core.api.findings import AssociationResult, ClusterResult
from core.api.schemes import as_classifier, named
from core.dataset import summary
from core.dataset.table import Dataset
from core.evaluation import classification as run
from core.evaluation.modes import CrossValidation, Mode, PercentageSplit, SuppliedTestSet, TrainingSet
from core.formats.files import locate
from core.scheme.base import Family
from core.scheme.kinds.classifier import Classifier, Model
from core.support.errors import OptionError
from core.support.writing import FilePath

if TYPE_CHECKING:
    from core.results.comparison.table import Comparison
    from core.results.select import SelectOutput

ClassifierMode = CrossValidation | PercentageSplit | SuppliedTestSet | TrainingSet


@dataclass(frozen=True, eq=False, repr=False)
class Retest(run.Trial):
    """What `reevaluate` gives. Like the result of `evaluate`, it has its model."""

    model: Model


def summarize(data: Dataset, attribute: int | str) -> summary.AttributeSummary:
    """What Preprocess says about the selected attribute."""
    expect_data(data)
    return summary.summarize(data, data.index_of(attribute))


def evaluate(
    classifier: Classifier | str, data: Dataset, mode: ClassifierMode | None = None, *, fold_models: bool = False
) -> run.Result:
    """Build the model of all the data, and test the classifier: by ten-fold cross-validation unless told otherwise.

    With `fold_models`, the report has the model of each fold or split too.
    """
    classifier = as_classifier(classifier)
    expect_data(data)
    return run.evaluate(classifier, data, _classifier_mode(mode), fold_models=fold_models)


def reevaluate(model: Model, test: Dataset) -> Retest:
    """Test a model that exists already. Without its training rows there are no relative errors."""
    expect("model", model, Model, "a classifier's model")
    expect_data(test, "test")
    return Retest(**vars(run.retest(model, SuppliedTestSet(test))), model=model)


def compare(
    classifiers: Sequence[Classifier | str],
    data: Sequence[Dataset | FilePath],
    mode: ClassifierMode | None = None,
    *,
    discretize: str = "first",
) -> "Comparison":
    """Test each classifier on each data set. Print the answer for its table.

    For a scheme that cannot take numeric attributes, `discretize` is "first", inside the "folds", or "never".
    """
    from core.experiments.batch import Batch, Discretizing
    from core.results.comparison.names import numbered
    from core.results.comparison.table import Comparison
    from core.results.source import Source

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
    clusterer: str, data: Dataset, mode: Mode | None = None, *, ignore: Sequence[int | str] = ()
) -> ClusterResult:
    """Find clusters with the scheme that a line such as `SimpleKMeans -N 3` names, leaving some attributes out."""
    from core.results.cluster import ClusterRequest

    scheme = named("clusterer", clusterer, Family.CLUSTERER)
    expect_data(data)
    expect("mode", mode, Mode | None, "a mode such as core.ClassesToClusters()")
    ignored = tuple(sorted(set(map(data.index_of, [ignore] if isinstance(ignore, str) else ignore))))
    request = ClusterRequest(scheme, data, mode or TrainingSet(), ignored)
    return ClusterResult(request, request.run())


def associate(associator: str, data: Dataset) -> AssociationResult:
    """Find association rules with the scheme that a line such as `Apriori -N 20 -C 0.8` names."""
    from core.results.associate import AssociateRequest

    scheme = named("associator", associator, Family.ASSOCIATOR)
    expect_data(data)
    request = AssociateRequest(scheme, data)
    return AssociationResult(request, request.run())


def select_attributes(
    evaluator: str, search: str, data: Dataset, mode: CrossValidation | TrainingSet | None = None
) -> "SelectOutput":
    """Rank or select attributes, given lines such as `InfoGainAttributeEval` and `Ranker -N 3`.

    With cross-validation, it is done in each fold, to see how steady the choice is.
    """
    from core.results.select import SelectRequest

    scheme = named("evaluator", evaluator, Family.ATTRIBUTE_EVALUATOR)
    method = named("search", search, Family.SEARCH_METHOD)
    expect_data(data)
    expect("mode", mode, CrossValidation | TrainingSet | None, "core.TrainingSet() or core.CrossValidation()")
    return SelectRequest(scheme, data, method, mode if isinstance(mode, CrossValidation) else None).run()


def _classifier_mode(mode: ClassifierMode | None) -> ClassifierMode:
    expect("mode", mode, ClassifierMode | None, "a classifier's test, such as core.CrossValidation(5)")
    return mode or CrossValidation()
