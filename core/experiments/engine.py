"""Checking an experiment, and running it. A task is one run of one scheme on one data set, and gives only figures."""

import hashlib
import math
from collections import Counter
from collections.abc import Iterator
from concurrent.futures import Executor
from dataclasses import dataclass, field
from functools import cached_property
from itertools import product
from pathlib import Path
from time import monotonic
from typing import NamedTuple

import numpy as np

from core.dataset.table import Dataset
from core.evaluation.classification import obstacles
from core.evaluation.modes import Mode
from core.experiments.design import Setup
from core.experiments.executors import Failure, completed
from core.experiments.journal import Journal, opened_journal
from core.experiments.results_file import check_results_name, with_keys, write_results
from core.experiments.scores import Figures, run_figures
from core.formats.arff_writer import header_text
from core.results.source import Source
from core.scheme.kinds.classifier import Classifier
from core.support import progress
from core.support.errors import OptionError, counted, listed
from core.support.version import VERSION


class _Task(NamedTuple):
    key: str
    scheme: Classifier
    data: Dataset
    data_name: str
    run: int
    mode: Mode
    positive_label: int


class Report(NamedTuple):
    """How far an experiment has come."""

    done: int
    """The runs that are finished or have failed."""
    total: int
    seconds_left: float | None = None
    latest: str = ""
    error: str = ""

    def __str__(self) -> str:
        parts = [f"{self.done} of {counted(self.total, 'run')} done"]
        if (seconds := self.seconds_left) is not None:
            left = counted(round(seconds / 60), "minute") if seconds > 90 else counted(math.ceil(seconds), "second")
            parts.append(f"about {left} left")
        return ", ".join(parts) + (f". Last: {self.latest}" if self.latest else "")

    @property
    def resumption(self) -> str:
        """Empty unless this is the first report, and there was something to go on from."""
        if self.latest or not self.done:
            return ""
        return f"Going on from an earlier start, which finished {self.done} of {counted(self.total, 'run')}."


@dataclass(frozen=True, eq=False)
class Plan:
    """A setup whose data has been read."""

    setup: Setup
    sources: list[Source]
    reading_notes: list[str] = field(default_factory=list)

    @staticmethod
    def of(setup: Setup) -> "Plan":
        if not setup.schemes or not setup.data:
            raise OptionError(f"An experiment needs at least one {'algorithm' if setup.data else 'data set'}.")
        if setup.results_file:
            check_results_name(
                setup.results_file, [each if isinstance(each, Path) else each.path for each in setup.data]
            )
        return Plan(setup, *setup.sources())

    @cached_property
    def is_regression(self) -> bool:
        if self.setup.is_regression is not None:
            return self.setup.is_regression
        first = self.sources[0].data
        return first.class_index is not None and first.class_attribute.is_numeric

    @cached_property
    def obstacles(self) -> dict[tuple[Classifier, Source], str]:
        """Why a scheme cannot take a data set. Such a pair is left out, and the rest go on."""
        pairs = product(self.setup.schemes, self.sources)
        return {pair: reason for pair in pairs if (reason := self._obstacle(*pair))}

    def _obstacle(self, scheme: Classifier, source: Source) -> str:
        data, design = source.data, self.setup.design
        if self.is_of_the_other_kind(data):
            kind, other = ("nominal", "regression") if self.is_regression else ("numeric", "classification")
            return f"{source.name}: its class '{data.class_attribute.name}' is {kind}, and this experiment is {other}."
        if problems := obstacles(scheme, data, design.mode(design.first_run)):
            return f"{source.name}: {problems[0].message}"
        if not self.is_regression and self.setup.positive_label >= data.class_count:
            return f"{source.name}: its class has no label number {self.setup.positive_label + 1} to count as positive."
        return ""

    @property
    def reasons(self) -> list[str]:
        """The obstacles, each once."""
        return list(dict.fromkeys(self.obstacles.values()))

    @property
    def notes(self) -> list[str]:
        """All that is worth saying before the runs."""
        return [*self.reading_notes, *self.warnings, *(f"Not run on {reason}" for reason in self.reasons)]

    def is_of_the_other_kind(self, data: Dataset) -> bool:
        return data.class_index is not None and data.class_attribute.is_numeric != self.is_regression

    @property
    def warnings(self) -> list[str]:
        """About what will run, but mislead."""
        found = []
        if shared := [
            name for name, count in Counter(each.data.relation for each in self.sources).items() if count > 1
        ]:
            found.append(f"Several data sets have the relation name {listed(shared)}, so the analysis merges them.")
        if twice := [str(scheme) for scheme, count in Counter(self.setup.schemes).items() if count > 1]:
            found.append(f"{listed(twice)} is listed twice, so it cannot be paired with the others.")
        if self.setup.design.split is not None and len(self.setup.design.runs) == 1:
            found.append("One run of a split gives one figure, which is too few for a test of significance.")
        return found

    @cached_property
    def tasks(self) -> list[_Task]:
        """In the order of the results."""
        setup, design = self.setup, self.setup.design
        pairs = list(product(setup.schemes, self.sources))
        if not setup.data_sets_first:
            pairs = [(scheme, source) for source in self.sources for scheme in setup.schemes]
        prints = {source: _fingerprint(source.data) for source in self.sources}
        modes = {run: design.mode(run) for run in design.runs}
        return [
            _Task(
                _digest(VERSION, scheme.command, prints[source], repr(mode), run, setup.positive_label),
                scheme,
                source.data,
                source.name,
                run,
                mode,
                setup.positive_label,
            )
            for scheme, source in pairs
            if (scheme, source) not in self.obstacles
            for run, mode in modes.items()
        ]

    def run(self, journal_file: Path, executor: Executor | int | None = None) -> Iterator[Report]:
        """Do the runs that the journal lacks. The first report says how many it had."""
        with opened_journal(journal_file) as journal:
            waiting = {task.key: task for task in self.tasks if task.key not in journal}
            count, started = len(self.tasks), monotonic()
            yield Report(count - len(waiting), count)
            pace = _Pace(list(waiting.values()))
            for done, (task, folds) in enumerate(completed(_figures, pace.order, executor), 1):
                what = f"{task.scheme.short_name()} on {task.data_name}, run {task.run}"
                if not isinstance(folds, Failure):
                    journal.add(task.key, folds)
                left = pace.seconds_left(task, folds, monotonic() - started)
                progress.report(done / len(waiting))
                error = f"{what}: {folds.message}" if isinstance(folds, Failure) else ""
                yield Report(count - len(waiting) + done, count, left, what, error)

    def save(self, journal_file: Path, results_file: Path) -> int:
        """Write the runs that are finished, if there are any. Gives the number of rows."""
        with opened_journal(journal_file) as journal:
            return write_results(lambda: self._runs(journal), results_file)

    def _runs(self, journal: Journal) -> Iterator[Figures]:
        for task in self.tasks:
            if figures := journal.folds(task.key):
                yield with_keys(figures, task.scheme, task.data.relation, task.run, self.setup.design.split is None)

    @property
    def size_text(self) -> str:
        setup = self.setup
        factors = counted(len(setup.schemes), "algorithm"), counted(len(self.sources), "data set"), str(setup.design)
        return f"{' × '.join(factors)}: {counted(sum(task.mode.round_count for task in self.tasks), 'model')} to build"


class _Pace:
    """Schemes differ a thousandfold in speed. So every pair's first run comes first, and the rest are judged by it."""

    def __init__(self, tasks: list[_Task]) -> None:
        self.order = sorted(tasks, key=lambda task: task.run)
        self._left = Counter(map(self._pair, tasks))
        self._seconds: dict[tuple[int, int], float] = {}
        self._spent = 0.0

    @staticmethod
    def _pair(task: _Task) -> tuple[int, int]:
        return id(task.scheme), id(task.data)

    def seconds_left(self, task: _Task, folds: Figures | Failure, elapsed: float) -> float | None:
        names = ("Elapsed_Time_training", "Elapsed_Time_testing")
        seconds = 0.0 if isinstance(folds, Failure) else sum(float(each or 0) for name in names for each in folds[name])
        self._left[self._pair(task)] -= 1
        self._seconds[self._pair(task)] = seconds
        self._spent += seconds
        usual = sum(self._seconds.values()) / len(self._seconds)
        work = sum(count * self._seconds.get(pair, usual) for pair, count in self._left.items())
        return work * elapsed / self._spent if self._spent else None


def _figures(task: _Task) -> Figures:
    return run_figures(task.scheme, task.data, task.mode.rounds(task.data), task.positive_label)


def _fingerprint(data: Dataset) -> str:
    columns = data.columns
    arrays = [columns] if isinstance(columns, np.ndarray) else [columns.data, columns.indices, columns.indptr]
    texts = [attribute.labels for attribute in data.attributes]
    digest = hashlib.sha256(ascii((header_text(data), texts, data.class_index)).encode())
    for array in (*arrays, data.weights, data.sparse_rows):
        digest.update(np.ascontiguousarray(array).data)
    return digest.hexdigest()


def _digest(*parts: object) -> str:
    return hashlib.sha256(ascii(parts).encode()).hexdigest()[:32]
