"""What the Experimenter does."""

import tempfile
from collections.abc import Sequence
from concurrent.futures import Executor
from dataclasses import replace
from pathlib import Path

from core import storage
from core.api.outsider import Estimator
from core.api.runs import as_sources
from core.api.schemes import AnyClassifier, as_classifier, as_scheme
from core.dataset.arguments import as_dataset, expect
from core.dataset.table import Data, Dataset
from core.experiments import choosing_k, curves
from core.experiments.design import Design, Setup
from core.experiments.engine import Plan
from core.experiments.results_file import read_results
from core.experiments.whole_run import run_to_file
from core.scheme.base import Family
from core.scheme.kinds.clusterer import Clusterer
from core.support.errors import OptionError
from core.support.notebook import progress_bar, warn
from core.support.writing import FilePath


@progress_bar()
def experiment(
    classifiers: Sequence[AnyClassifier],
    data: Sequence["Data | FilePath"],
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
    design = Design(folds, split, preserve_order, runs)
    return _results(Setup(tuple(map(as_classifier, classifiers)), tuple(as_sources(data)), design), out, executor)


@progress_bar()
def run_setup(path: FilePath, *, out: FilePath | None = None, executor: Executor | int | None = None) -> Dataset:
    """Run a setup that the Experimenter saved, or one of Weka's in XML. Only `out` is written, not its own file."""
    setup, notes = storage.read_setup(Path(path).expanduser())
    warn(*notes)
    return _results(setup, out, executor)


def _results(setup: Setup, out: FilePath | None, executor: Executor | int | None) -> Dataset:
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "results.arff") if out is None else Path(out).expanduser()
        run_to_file(Plan.of(replace(setup, results_file=path)), _checked(executor), warn)
        return read_results(path)


def _checked(executor: Executor | int | None) -> Executor | int | None:
    expect("executor", executor, Executor | int | None, "a number of workers, or a concurrent.futures.Executor")
    if isinstance(executor, int) and executor < 1:
        raise OptionError(f"There must be at least 1 worker, not {executor}.")
    return executor


@progress_bar()
def learning_curve(
    classifier: AnyClassifier,
    data: Data,
    percentages: Sequence[float] | None = None,
    *,
    folds: int = 10,
    runs: int = 1,
    executor: Executor | int | None = None,
) -> curves.Curve:
    """The score as the classifier learns from more of each fold's training rows."""
    data = as_dataset(data)
    shares = curves.USUAL_PERCENTAGES if percentages is None else list(percentages)
    return curves.learning_curve(
        as_classifier(classifier), data, shares, Design(folds, repetitions=runs), _checked(executor)
    )


@progress_bar()
def sweep(
    classifier: AnyClassifier,
    data: Data,
    option: str,
    values: Sequence[float],
    *,
    folds: int = 10,
    runs: int = 1,
    executor: Executor | int | None = None,
) -> curves.Curve:
    """The score at each value of one numeric option, which is given by its label or its flag."""
    data = as_dataset(data)
    if isinstance(classifier, Estimator):
        raise OptionError("sweep takes only Pukeko's schemes. For an estimator, use scikit-learn's validation_curve.")
    design = Design(folds, repetitions=runs)
    return curves.sweep(as_classifier(classifier), data, option, list(values), design, _checked(executor))


@progress_bar()
def choose_k(clusterer: Clusterer | str, data: Data, counts: Sequence[int] | None = None) -> choosing_k.ChoiceOfK:
    """The squared error and the silhouette for each number of clusters: by default from 1 to 10."""
    data = as_dataset(data)
    scheme = as_scheme("clusterer", clusterer, Clusterer, Family.CLUSTERER)
    return choosing_k.choose_k(scheme, data, range(1, min(len(data), 10) + 1) if counts is None else list(counts))
