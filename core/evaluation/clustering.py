"""Running a clusterer in one of the four cluster modes, and matching classes to its clusters."""

import time
from collections.abc import Collection
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from core.compat.arithmetic import total
from core.compat.random import JavaRandom
from core.dataset.attribute import Kind
from core.dataset.folds import held_out
from core.dataset.roles import named_by_any
from core.dataset.table import Dataset
from core.evaluation.modes import ClassesToClusters, CrossValidation, Mode, for_clustering
from core.scheme.base import refuse
from core.scheme.capabilities import Problem
from core.scheme.kinds.clusterer import NOISE, Clusterer, Clustering
from core.support import libraries, progress
from core.support.arrays import Ints
from core.support.errors import DataError, OptionError

NO_CLASS = -1


@dataclass(frozen=True, eq=False)
class Matching:
    counts: Ints
    """A line for each cluster and a column for each class. Rows that lack either are left out."""
    classes: Ints
    """The one that each cluster gets, or NO_CLASS."""

    @property
    def errors(self) -> int:
        matched = np.flatnonzero(self.classes != NO_CLASS)
        return int(self.counts.sum() - self.counts[matched, self.classes[matched]].sum())


@dataclass(frozen=True, eq=False)
class Assignments:
    """The cluster of each row that was tested."""

    data: Dataset
    """With all its attributes, ignored or not."""
    rows: Ints
    clusters: Ints
    count: int
    log_likelihood: float | None
    matching: Matching | None

    @cached_property
    def sizes(self) -> Ints:
        return np.bincount(self.clusters[self.clusters != NOISE], minlength=self.count)

    @property
    def unclustered(self) -> int:
        return len(self.clusters) - int(self.sizes.sum())


@dataclass(frozen=True, eq=False)
class ClusterEvaluation:
    stored_as = "ClusterTrial"

    clusterer: Clusterer
    data: Dataset
    mode: Mode
    ignored: tuple[int, ...]
    """With the class, if the mode leaves it out."""
    model: Clustering
    """Of all the rows."""
    seconds: float
    assignments: Assignments
    split_model: Clustering | None = None
    split_seconds: float = 0

    @property
    def training_data(self) -> Dataset:
        """As the clusterer saw it."""
        return without(self.data, self.ignored)


def _named(data: Dataset, ignored: Collection[int]) -> Dataset:
    """An attribute that is ignored may still name the rows. So may a string, which no distance counts."""
    strings = [index for index, each in enumerate(data.attributes) if each.kind is Kind.STRING]
    return named_by_any(data, [*ignored, *strings])


def without(data: Dataset, ignored: Collection[int]) -> Dataset:
    data = _named(data, ignored)
    if not ignored:
        return data.with_class(None)
    # Weka takes them out with a filter, which shows in the name that FilteredClusterer prints.
    removal = f"weka.filters.unsupervised.attribute.Remove-R{','.join(str(index + 1) for index in sorted(ignored))}"
    return replace(data.select(_kept(data, ignored)), relation=f"{data.relation}-{removal}", class_index=None)


def _kept(data: Dataset, ignored: Collection[int]) -> list[int]:
    return sorted(set(range(len(data.attributes))).difference(ignored))


def left_out(data: Dataset, mode: Mode, ignored: Collection[int]) -> tuple[int, ...]:
    hides_class = isinstance(mode, ClassesToClusters) and data.class_index is not None
    return tuple(sorted({*ignored, *([data.class_index or 0] if hides_class else [])}))


def problems_without(clusterer: Clusterer, data: Dataset, ignored: Collection[int]) -> list[Problem]:
    """Any attributes at fault are numbered as in the whole table."""
    if not (kept := _kept(data, ignored)):
        return [Problem("Every attribute is ignored, so there is nothing to cluster by. Keep at least one.")]
    return [
        replace(problem, attributes=tuple(kept[index] for index in problem.attributes))
        for problem in clusterer.problems(without(data, ignored))
    ]


def obstacles(clusterer: Clusterer, data: Dataset, mode: Mode, ignored: Collection[int] = ()) -> list[Problem]:
    if isinstance(mode, CrossValidation):
        return [Problem("Clusters are tested on the training set, a test set, a split, or against the classes.")]
    return problems_without(clusterer, data, left_out(data, mode, ignored)) or for_clustering(mode).problems(data)


def run_clusterer(
    clusterer: Clusterer, data: Dataset, mode: Mode, ignored: Collection[int] = (), row_by_row: bool = False
) -> ClusterEvaluation:
    refuse(obstacles(clusterer, data, mode, ignored))
    ignored = left_out(data, mode, ignored)
    ((training_rows, test_rows),) = for_clustering(mode).rounds(data)
    training, tested = without(data, ignored), mode.test_data(data)
    with progress.stage(0, 1 if training_rows is None else 0.6, "Clustering"):
        model, seconds = _timed_fit(clusterer, training, row_by_row)
    split_model, split_seconds = None, 0.0
    if training_rows is not None:
        if found := clusterer.problems(training.take(training_rows)):
            raise DataError(f"The split leaves only some rows, which do not suit the options. {found[0].message}")
        with progress.stage(0.6, 1, "Clustering the training split"):
            split_model, split_seconds = _timed_fit(clusterer, training.take(training_rows), row_by_row)
        tested = tested.take(test_rows)
    assignments = assign(split_model or model, tested, ignored, isinstance(mode, ClassesToClusters))
    assignments = replace(assignments, rows=test_rows)
    return ClusterEvaluation(clusterer, data, mode, ignored, model, seconds, assignments, split_model, split_seconds)


def assign(model: Clustering, data: Dataset, ignored: Collection[int] = (), match: bool = False) -> Assignments:
    seen = without(data, ignored)
    clusters, logs = model.clusters(seen), model.log_densities(seen)
    likelihood = None if logs is None else float(total(logs) / len(logs))
    matching = match_classes(clusters, model.count, data) if match else None
    return Assignments(_named(data, ignored), np.arange(len(data)), clusters, model.count, likelihood, matching)


def cross_validated_likelihood(clusterer: Clusterer, data: Dataset, folds: int, seed: int) -> float:
    refuse(CrossValidation(folds).problems(data))
    random = JavaRandom(seed)
    found = []
    rows = random.shuffled(random.shuffled(np.arange(len(data))))
    for fold in range(folds):
        training, test = held_out(rows, folds, fold)
        with progress.stage(fold / folds, (fold + 1) / folds, f"Fold {fold + 1} of {folds}"):
            logs = clusterer.fit(data.take(random.shuffled(training))).log_densities(data.take(test))
        if logs is None:
            name = clusterer.short_name()
            raise OptionError(f"Cross-validation needs probabilities, which EM gives and {name} does not.")
        found.append(logs)
    return float(total(np.concatenate(found)) / len(data))


def _timed_fit(clusterer: Clusterer, data: Dataset, row_by_row: bool) -> tuple[Clustering, float]:
    start = time.perf_counter()
    return (clusterer._fit_row_by_row if row_by_row else clusterer.fit)(data), time.perf_counter() - start


def match_classes(clusters: Ints, count: int, data: Dataset) -> Matching:
    """Among equally good matchings, each cluster in turn takes no class if it can, or else the first."""
    known = (clusters != NOISE) & (data.classes >= 0)
    cells = clusters[known] * data.class_count + data.classes[known]
    counts = np.bincount(cells, minlength=count * data.class_count).reshape(count, data.class_count)
    classes = np.full(count, NO_CLASS)
    free = counts.copy()
    wanted = _most_correct(counts)
    for cluster in range(count):
        later = free[cluster + 1 :]
        if _most_correct(later) == wanted:
            continue
        for label in np.flatnonzero(free[cluster]).tolist():
            if free[cluster, label] + _most_correct(np.delete(later, label, axis=1)) == wanted:
                classes[cluster] = label
                wanted -= int(free[cluster, label])
                free[:, label] = 0
                break
    return Matching(counts, classes)


def _most_correct(counts: Ints) -> int:
    if not counts.any():
        return 0
    # Often the clusters, or the classes, all have different favourites. SciPy is slow to import.
    for table in (counts[counts.any(axis=1)], counts.T[counts.any(axis=0)]):
        if len(set(table.argmax(axis=1).tolist())) == len(table):
            return int(table.max(axis=1).sum())
    return int(counts[libraries.scipy.optimize.linear_sum_assignment(counts, maximize=True)].sum())
