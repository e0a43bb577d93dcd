"""The test modes: which rows a classifier or a clusterer learns from, and which it is tested on."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import NamedTuple

import numpy as np

from core.compat.arithmetic import round_half_up
from core.compat.random import JavaRandom
from core.dataset.arguments import as_dataset
from core.dataset.folds import held_out, stratified
from core.dataset.headers import matched, misfit
from core.dataset.mapping import MapsByName, NameMapping
from core.dataset.preparation import prepared
from core.dataset.table import Dataset
from core.formats.reading import Origin
from core.scheme.capabilities import NOMINAL, Capabilities, Problem
from core.support.arrays import Ints
from core.support.errors import DataError, counted, listed, shortened

_TRIED_ROWS = 200  # so that the check is quick enough for the window's thread


class Round(NamedTuple):
    training_rows: Ints | None
    """None for all of them, in file order: the model of the report is then the one that is tested."""
    test_rows: Ints


class Mode:
    """A test mode. Unless it says otherwise, the model of all the data is tested on that same data."""

    def rounds(self, data: Dataset) -> Iterator[Round]:
        yield Round(None, np.arange(len(data)))

    @property
    def round_count(self) -> int:
        return 1

    def test_data(self, data: Dataset) -> Dataset:
        """The table that the test rows are numbered in."""
        return data

    def notes(self, data: Dataset) -> tuple[str, ...]:
        """What a reader of the result should know about this test."""
        return ()

    def problems(self, data: Dataset) -> list[Problem]:
        return []


@dataclass(frozen=True)
class TrainingSet(Mode):
    """Test on the rows that were learnt from. The score says little about new data."""

    def __str__(self) -> str:
        return "training set"


@dataclass(frozen=True)
class SuppliedTestSet(Mode):
    """Test on another table with the same attributes."""

    data: Dataset
    file: Origin | None = field(default=None, kw_only=True)
    is_raw: bool = field(default=False, kw_only=True)
    """Whether it is first put through the steps of the training data. If not, it is used as it is, as in Weka."""

    def __post_init__(self) -> None:
        object.__setattr__(self, "data", as_dataset(self.data))

    def rounds(self, data: Dataset) -> Iterator[Round]:
        yield Round(None, np.arange(len(self.data)))

    def test_data(self, data: Dataset) -> Dataset:
        return prepared(data, self.data).data if self.is_raw else matched(data, self.data)

    def notes(self, data: Dataset) -> tuple[str, ...]:
        return prepared(data, self.data).notes if self.is_raw else ()

    def problems(self, data: Dataset) -> list[Problem]:
        if fault := self._misfit(data):
            return [Problem(fault)]
        return [] if len(self.data) else [Problem("The test set has no rows.")]

    def _misfit(self, data: Dataset) -> str:
        if not self.is_raw:
            return misfit(data, self.data)
        try:
            prepared(data, self.data.take(np.arange(min(len(self.data), _TRIED_ROWS))))
        except DataError as error:
            return str(error)
        return ""

    def __str__(self) -> str:
        return "test set"


@dataclass(frozen=True)
class MappedTestSet(SuppliedTestSet):
    """A test set that need not fit, since it is rebuilt in the layout of the training data."""

    mapping: NameMapping

    def test_data(self, data: Dataset) -> Dataset:
        return self.mapping.apply(data, self.data)

    def notes(self, data: Dataset) -> tuple[str, ...]:
        return self.mapping.notes(data, self.data)

    def _misfit(self, data: Dataset) -> str:
        return ""


@dataclass(frozen=True)
class CrossValidation(Mode):
    """Deal the rows into folds with a like mix of classes, and test on each a model learnt from the others."""

    folds: int = 10
    seed: int = 1

    @property
    def round_count(self) -> int:
        return self.folds

    def rounds(self, data: Dataset) -> Iterator[Round]:
        return self.rounds_drawn(data, JavaRandom(self.seed))

    def notes(self, data: Dataset) -> tuple[str, ...]:
        if data.class_index is None or not data.class_attribute.is_nominal or self.folds >= len(data):
            return ()
        counts = np.bincount(data.classes[data.classes >= 0], minlength=data.class_count).tolist()
        pairs = zip(data.class_attribute.labels, counts, strict=True)
        if not (rare := [f"{shortened(label, 32)} ({count})" for label, count in pairs if 0 < count < self.folds]):
            return ()
        classes, them = ("class", "it") if len(rare) == 1 else ("classes", "them")
        return (f"Fewer rows than folds have the {classes} {listed(rare, 3)}, so some folds test no row of {them}.",)

    def rounds_drawn(self, data: Dataset, random: JavaRandom) -> Iterator[Round]:
        rows = stratified(data, random.shuffled(np.arange(len(data))), self.folds)
        for fold in range(self.folds):
            training, test = held_out(rows, self.folds, fold)
            yield Round(random.shuffled(training), test)

    def problems(self, data: Dataset) -> list[Problem]:
        if self.folds < 2:
            return [Problem("Cross-validation needs at least 2 folds: one to test on and one to learn from.")]
        if self.folds > len(data):
            advice = f"Use {len(data)} folds or fewer." if len(data) > 1 else "Test on the training set instead."
            rows = counted(len(data), "row")
            return [Problem(f"{self.folds} folds need at least {self.folds} rows, but the data has {rows}. {advice}")]
        return []

    def __str__(self) -> str:
        return f"{self.folds} folds"


@dataclass(frozen=True)
class PercentageSplit(Mode):
    """Learn from a part of the rows, and test on the rest."""

    percent: float = 66
    seed: int = 1
    preserve_order: bool = False

    def rounds(self, data: Dataset) -> Iterator[Round]:
        rows = np.arange(len(data)) if self.preserve_order else JavaRandom(self.seed).shuffled(np.arange(len(data)))
        yield Round(*np.split(rows, [self._training_size(data)]))

    def _training_size(self, data: Dataset) -> int:
        return round_half_up(len(data) * self.percent / 100)

    def problems(self, data: Dataset) -> list[Problem]:
        if not 0 < self.percent < 100:
            return [Problem("The percentage to learn from must be above 0 and below 100.")]
        if not 0 < self._training_size(data) < len(data):
            use = "test on" if self._training_size(data) else "learn from"
            return [Problem(f"A split at {self.percent:g}% of {counted(len(data), 'row')} leaves none to {use}.")]
        return []

    def __str__(self) -> str:
        return f"{self.percent:g}% split"


@dataclass(frozen=True)
class ClassesToClusters(Mode):
    """Cluster without the class, and then see how well the clusters match it."""

    def problems(self, data: Dataset) -> list[Problem]:
        if data.class_index is not None and data.class_attribute.is_nominal:
            return []
        return Capabilities(classes=NOMINAL).problems("Classes to clusters evaluation", data)[:1]

    def __str__(self) -> str:
        return "classes to clusters"


class _SplitRoundedDown(PercentageSplit):
    def _training_size(self, data: Dataset) -> int:
        return int(len(data) * self.percent / 100)


def for_clustering(mode: Mode) -> Mode:
    """Weka's Cluster tab rounds a split down, where its Classify tab rounds to the nearest."""
    return _SplitRoundedDown(**vars(mode)) if isinstance(mode, PercentageSplit) else mode


def for_classifier(mode: Mode, tested: object) -> Mode:
    """The mode as it applies to this classifier or model, which may be one that takes any test set."""
    return mapped_for(mode, tested) if isinstance(mode, SuppliedTestSet) else mode


def mapped_for(mode: SuppliedTestSet, tested: object) -> SuppliedTestSet:
    if isinstance(tested, MapsByName) and not mode.is_raw:
        return MappedTestSet(mode.data, tested.mapping, file=mode.file)
    return mode
