"""Running several classifiers over several data sets."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from enum import Enum
from functools import cache, partial
from pathlib import Path
from typing import cast

from core.evaluation.modes import CrossValidation, Mode, SuppliedTestSet
from core.evaluation.refiltering import with_filter_inside
from core.evaluation.steps import apply_step
from core.experiments.executors import Failure, InThisProcess, completed
from core.formats.opening import read_file
from core.results.base import Result
from core.results.classify import TrainingRequest
from core.results.run import Run, RunState, clock_time
from core.results.source import Source
from core.scheme.base import Family
from core.scheme.capabilities import Remedy
from core.scheme.kinds.classifier import Classifier
from core.scheme.kinds.filter import Filter
from core.scheme.registry import Registry, built_in
from core.support import progress
from core.support.errors import DataError, OptionError, failure_message, listed, shortened

MOST_RUNS = 500
_USUAL = ("trees.Id3", "trees.J48", "bayes.NaiveBayes", "lazy.IBk")

Outcome = Result | str
"""A run's result, or the message of its failure."""


class Discretizing(Enum):
    """What to do for a scheme that would take the data but for its numeric attributes."""

    FIRST = "first"
    """As handouts do it, in Preprocess. The filter then sees the class of the test rows."""
    IN_FOLDS = "folds"
    NEVER = "never"

    @staticmethod
    def named(word: str) -> "Discretizing":
        if word not in (words := [each.value for each in Discretizing]):
            raise OptionError(f"'{shortened(word)}' is no way to discretize. The ways are {listed(words)}.")
        return Discretizing(word)


@dataclass(frozen=True)
class Batch:
    classifiers: Sequence[Classifier]
    mode: Mode = CrossValidation()
    discretizing: Discretizing = Discretizing.FIRST

    @staticmethod
    def usual(registry: Registry) -> "Batch":
        """The classifiers that a first lab compares, as far as they are installed."""
        entries = {entry.path: entry for entry in registry.entries(Family.CLASSIFIER)}
        usable = [entries[path] for path in _USUAL if path in entries and not registry.missing_package(entries[path])]
        return Batch([cast(Classifier, entry.load()()) for entry in usable])

    @staticmethod
    def like(runs: Sequence[Run]) -> "Batch":
        """The classifiers of these runs, and the last test among them that suits any data."""
        requests = [run.request for run in runs if isinstance(run.request, TrainingRequest)]
        modes = [request.mode for request in requests if not isinstance(request.mode, SuppliedTestSet)]
        return Batch(list(dict.fromkeys(request.scheme for request in requests)), modes[-1] if modes else Batch.mode)

    def check(self, data_sets: int) -> None:
        count = len(self.classifiers) * data_sets
        if not count:
            raise OptionError(f"A comparison needs at least one {'data set' if self.classifiers else 'scheme'}.")
        if count > MOST_RUNS:
            raise OptionError(f"That makes {count} runs, and Pukeko does up to {MOST_RUNS} in one go.")

    def planned(self, sources: Sequence[Source]) -> list[Run]:
        """A run for each data set and classifier, none of them started."""
        self.check(len(sources))
        runs = []
        for source in sources:
            discretized = cache(partial(_discretized, source))  # once, however many schemes need it
            runs += [replace(self._run(each, source, discretized), is_brief=True) for each in self.classifiers]
        return runs

    def planned_from(self, data: Sequence[Source | Path]) -> tuple[list[Run], list[str]]:
        """Like `planned`, for data of which some has yet to be read. It also gives what the reader had to assume."""
        readings = {each: read_file(each) for each in data if isinstance(each, Path)}
        if unclear := [path.name for path, reading in readings.items() if reading.is_ambiguous]:
            raise DataError(f"A column of {unclear[0]} can be read in two ways. Open the file in Preprocess to choose.")
        read = {path: Source(path, reading.data, settings=reading.settings) for path, reading in readings.items()}
        notes = [f"{path.name}: {note}" for path, reading in readings.items() for note in reading.notes]
        return self.planned([read[each] if isinstance(each, Path) else each for each in data]), notes

    def run(self, sources: Sequence[Source]) -> list[Run]:
        with progress.stage(0, 0.05):
            runs = self.planned(sources)
        with progress.stage(0.05, 1):
            for number, outcome in enumerate(outcomes(runs)):
                settle(runs[number], outcome)
        return runs

    def _run(self, classifier: Classifier, source: Source, discretized: Callable[[], Source]) -> Run:
        request = TrainingRequest(classifier, source.data, self.mode)
        problems = request.problems()
        curable = self.discretizing is not Discretizing.NEVER
        if lasting := [each for each in problems if not (curable and each.remedy is Remedy.DISCRETIZE)]:
            return Run(source, request, fault=lasting[0].message)
        if not problems:
            return Run(source, request)
        # A test set has to be cut where the training data was, and only a FilteredClassifier does that.
        if self.discretizing is Discretizing.IN_FOLDS or isinstance(self.mode, SuppliedTestSet):
            return Run(source, replace(request, scheme=with_filter_inside(_discretizer(), classifier)))
        try:
            return Run(discretized(), replace(request, data=discretized().data))
        except Exception as error:
            return Run(source, request, fault=failure_message(error))


def baselines(runs: Sequence[Run]) -> list[Run]:
    """A planned run of ZeroR for each file, class and test among these that has none."""
    zero_r = built_in("ZeroR", Classifier)
    planned: dict[object, Run | None] = {}
    for run in runs:
        if isinstance(request := run.request, TrainingRequest) and request.data.class_index is not None:
            key = run.source.path, request.data.class_attribute, request.mode
            baseline = Run(run.source, TrainingRequest(zero_r, request.data, request.mode), is_brief=True)
            planned[key] = None if request.scheme == zero_r else planned.get(key, baseline)
    return list(filter(None, planned.values()))


def _discretizer() -> Filter:
    return built_in(Remedy.DISCRETIZE.value, Filter)


def _discretized(source: Source) -> Source:
    step = apply_step(_discretizer(), source.data)
    return replace(source, data=step.after, steps=(*source.steps, step))


def outcomes(runs: Sequence[Run]) -> Iterator[Outcome]:
    """Carry out planned runs, one by one. One that fails does not keep the rest from going on."""

    def carry_out(number: int) -> Outcome:
        with progress.stage(number / len(runs), (number + 1) / len(runs)):
            return runs[number].fault or runs[number].request.run()

    # Whole results are too large to send between processes, and each run shares its own folds among the cores.
    for _, outcome in completed(carry_out, range(len(runs)), InThisProcess()):
        yield outcome.message if isinstance(outcome, Failure) else outcome


def settle(run: Run, outcome: Outcome) -> None:
    run.time = clock_time()
    if isinstance(outcome, Result):
        run.result = outcome
        run.state = RunState.DONE
    else:
        run.fault = outcome
        run.state = RunState.FAILED
