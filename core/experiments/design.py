"""What an experiment is: schemes × data sets × runs, and how each run splits the rows."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from pathlib import Path

import numpy as np

from core.compat.random import JavaRandom
from core.dataset.table import Dataset
from core.evaluation.modes import CrossValidation, Mode, PercentageSplit, Round
from core.formats.opening import read_file
from core.results.source import Source
from core.scheme.kinds.classifier import Classifier
from core.support.arrays import Ints
from core.support.errors import DataError, OptionError

MOST_RUNS = 10_000
"""Repetitions."""


@dataclass(frozen=True)
class RandomSplit(PercentageSplit):
    """The Experimenter's split. Unlike the Explorer's, it keeps the mix of classes, and rounds its sizes by chance."""

    def rounds(self, data: Dataset) -> Iterator[Round]:
        random = JavaRandom(self.seed)
        rows = random.shuffled(np.arange(len(data)))
        if not data.class_attribute.is_nominal:
            yield Round(*self._parts(rows, random))
            return
        classes = data.classes[rows]
        parts = [self._parts(rows[classes == label], random) for label in [*range(data.class_count), -1]]
        yield Round(*(random.shuffled(np.concatenate(side)) for side in zip(*parts, strict=True)))

    def _parts(self, rows: Ints, random: JavaRandom) -> list[Ints]:
        whole, fraction = divmod(len(rows) * self.percent / 100, 1)
        return np.split(rows, [int(whole) + int(random.fractions(1)[0] < fraction)])


@dataclass(frozen=True)
class Design:
    """How each scheme is tested on each data set. Run r takes r as its seed, so all schemes meet the same splits."""

    folds: int = 10
    split: float | None = None
    """The percentage to learn from, in place of cross-validation."""
    preserve_order: bool = False
    repetitions: int = 10
    first_run: int = 1

    def __post_init__(self) -> None:
        if self.preserve_order and self.split is None:
            raise OptionError("The order is preserved only in a split. Give the percentage to learn from too.")
        if not 1 <= self.repetitions <= MOST_RUNS:
            raise OptionError(f"The number of runs is from 1 to {MOST_RUNS:,}, not {self.repetitions}.")
        if self.split is None and self.folds < 2:
            raise OptionError("Cross-validation needs at least 2 folds: one to test on and one to learn from.")
        if self.split is not None and not 0 < self.split < 100:
            raise OptionError("The percentage to learn from must be above 0 and below 100.")

    @property
    def runs(self) -> range:
        """With the order preserved, every run would be the same."""
        return range(self.first_run, self.first_run + (1 if self.preserve_order else self.repetitions))

    def mode(self, run: int) -> Mode:
        if self.split is None:
            return CrossValidation(self.folds, run)
        return PercentageSplit(self.split, preserve_order=True) if self.preserve_order else RandomSplit(self.split, run)

    def __str__(self) -> str:
        return f"{len(self.runs)} × {self.mode(self.first_run)}"


@dataclass(frozen=True, eq=False)
class Setup:
    """All that the Setup tab holds."""

    schemes: tuple[Classifier, ...] = ()
    data: tuple[Path | Source, ...] = ()
    """Files, and tables that are open already."""
    design: Design = Design()
    is_regression: bool | None = None
    """If not given, the class of the first data set decides."""
    data_sets_first: bool = True
    """Whether the scheme changes slowest in the results."""
    results_file: Path | None = None
    notes: str = ""
    class_first: bool = False
    """Whether a file's class is its first attribute, and not its last."""
    positive_label: int = 0
    """The position of the label that precision, recall and the like are about."""

    def sources(self) -> tuple[list[Source], list[str]]:
        """The data sets, read, and what the reader had to assume. Raises DataError."""
        sources = []
        notes: list[str] = []
        for each in self.data:
            if isinstance(each, Path):
                reading = read_file(each)
                if reading.is_ambiguous:
                    advice = "Open the file in Preprocess to choose, and add the data that is open."
                    raise DataError(f"A column of {each.name} can be read in two ways. {advice}")
                notes += (f"{each.name}: {note}" for note in reading.notes)
                each = Source(each, reading.data.with_class(0 if self.class_first else -1), settings=reading.settings)
            sources.append(replace(each, data=replace(each.data, history=())))
        return sources, notes
