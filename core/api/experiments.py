"""What the Experimenter does."""

import tempfile
import warnings
from collections.abc import Sequence
from concurrent.futures import Executor
from pathlib import Path

from core.api.schemes import as_classifier, as_scheme
from core.dataset.arguments import expect, expect_data
from core.dataset.table import Dataset
from core.experiments import choosing_k, curves
from core.experiments.design import Design, Setup
from core.experiments.engine import Plan
from core.experiments.results_file import read_results
from core.experiments.whole_run import run_to_file
from core.formats.files import locate
from core.results.source import Source
from core.scheme.base import Family
from core.scheme.kinds.classifier import Classifier
from core.scheme.kinds.clusterer import Clusterer
from core.support.errors import OptionError
from core.support.writing import FilePath


def experiment(
    classifiers: Sequence[Classifier | str],
    data: Sequence[Dataset | FilePath],
    *,
    folds: int = 10,
    split: float | None = None,
    preserve_order: bool = False,
    runs: int = 10,
    out: FilePath | None = None,
    executor: Executor | int | None = None,
) -> Dataset:
    """Test each classifier on each data set, in repeated runs, on every core. Gives a row of figures for each fold.

    `out` is a results file, ARFF or CSV. With it, an experiment that was stopped goes on from where it was.
    `executor` is a number of workers, or any `concurrent.futures.Executor`, such as a Dask client's.
    """
    if any(isinstance(each, str) or not isinstance(each, Sequence) for each in (classifiers, data)):
        raise OptionError('experiment takes two lists, as in: experiment(["J48", "OneR"], ["iris"])')
    sources = tuple(
        Source(Path(f"{each.relation}.arff"), each) if isinstance(each, Dataset) else locate(each) for each in data
    )
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "results.arff") if out is None else Path(out).expanduser()
        setup = Setup(
            tuple(map(as_classifier, classifiers)),
            sources,
            Design(folds, split, preserve_order, runs),
            results_file=path,
        )
        run_to_file(Plan.of(setup), _checked(executor), _warn)
        return read_results(path)


def _warn(message: str) -> None:
    warnings.warn(message, stacklevel=4)


def _checked(executor: Executor | int | None) -> Executor | int | None:
    expect("executor", executor, Executor | int | None, "a number of workers, or a concurrent.futures.Executor")
    if isinstance(executor, int) and executor < 1:
        raise OptionError(f"There must be at least 1 worker, not {executor}.")
    return executor


def learning_curve(
    classifier: Classifier | str,
    data: Dataset,
    percentages: Sequence[float] | None = None,
    *,
    folds: int = 10,
    runs: int = 1,
    executor: Executor | int | None = None,
) -> curves.Curve:
    """The score as the classifier learns from more of each fold's training rows."""
    expect_data(data)
    shares = curves.USUAL_PERCENTAGES if percentages is None else list(percentages)
    return curves.learning_curve(
        as_classifier(classifier), data, shares, Design(folds, repetitions=runs), _checked(executor)
    )


def sweep(
    classifier: Classifier | str,
    data: Dataset,
    option: str,
    values: Sequence[float],
    *,
    folds: int = 10,
    runs: int = 1,
    executor: Executor | int | None = None,
) -> curves.Curve:
    """The score at each value of one numeric option, which is given by its label or its flag."""
    expect_data(data)
    design = Design(folds, repetitions=runs)
    return curves.sweep(as_classifier(classifier), data, option, list(values), design, _checked(executor))


def choose_k(clusterer: Clusterer | str, data: Dataset, counts: Sequence[int] | None = None) -> choosing_k.ChoiceOfK:
    """The squared error and the silhouette for each number of clusters: by default from 1 to 10."""
    expect_data(data)
    scheme = as_scheme("clusterer", clusterer, Clusterer, Family.CLUSTERER)
    return choosing_k.choose_k(scheme, data, range(1, min(len(data), 10) + 1) if counts is None else list(counts))
