"""Results as the rows of a comparison, grouped by data set and ranked within each."""

import math
import re
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property

from core.dataset.attribute import Attribute
from core.documents.maths import DECIMALS
from core.evaluation.modes import TrainingSet
from core.evaluation.predictions import Predictions
from core.results.classify import ClassifierResult
from core.results.comparison.measures import DECIDING, SHOWN, Measure
from core.results.comparison.names import DataKey, data_name, disambiguated, mode_name, numbered, run_name, shared_steps
from core.results.run import Run, RunState
from core.scheme.shapes.offering import shape_of
from core.support.errors import listed, shortened

BEST, POOREST = "best", "poorest"
_MOST_NAMED = 4
_NO_FIGURES = {RunState.RUNNING: "Not finished yet.", RunState.STOPPED: "Stopped.", RunState.DONE: "Not tested."}


@dataclass(frozen=True, eq=False, repr=False)
class Row:
    run: Run
    data: str
    scheme: str
    """With the options that are not at their defaults, and any steps that not all the results had."""
    test: str
    figures: dict[str, float]
    """By heading. Empty if the run gave none."""
    verdict: str = ""
    leads: frozenset[str] = frozenset()
    """The headings under which no result on this data is better, and some are worse."""

    def __repr__(self) -> str:
        return f"<Row {self.scheme} on {self.data}>"

    @property
    def result(self) -> ClassifierResult | None:
        return _tested(self.run)

    @property
    def is_on_training_set(self) -> bool:
        return self.result is not None and isinstance(self.result.tested.mode, TrainingSet)

    @cached_property
    def warning(self) -> str:
        """Why its score is in doubt, as after a filter that saw the class of the test rows."""
        caveat = self.run.request.caveat(self.run.source)
        return caveat.message if caveat and caveat.is_warning else ""

    @property
    def predictions(self) -> Predictions | None:
        return shape_of(self.result, Predictions) if self.figures and self.result else None

    @property
    def size(self) -> str:
        return result.model.size() if (result := self.run.result_as(ClassifierResult)) else ""

    @property
    def seconds(self) -> float:
        """To build the model and to test it."""
        if (result := self.result) is None:
            return math.nan
        return result.tested.seconds + (result.training.build_seconds if result.training else 0)

    @property
    def reason(self) -> str:
        """Why there are no figures."""
        if self.figures:
            return ""
        if self.result:
            return "No test row has a class."
        return " ".join(self.run.fault.split()) or _NO_FIGURES[self.run.state]

    @property
    def short_reason(self) -> str:
        """The reason's first clause."""
        return shortened(re.split(r"[,:.](?: |$)", self.reason)[0])


@dataclass(frozen=True, eq=False)
class Group:
    """The results for one class of one file. Filters do not make it another data set: they are often what is tried."""

    name: str
    target: Attribute | None
    rows: Sequence[Row]
    extra: Sequence[Measure] = ()
    """Shown besides the usual ones, if the class is nominal."""

    @property
    def measures(self) -> list[Measure]:
        return [*SHOWN[self.is_nominal], *(self.extra if self.is_nominal else ())]

    @property
    def steps_text(self) -> str:
        """The steps that all its results share, which their names leave out."""
        steps = [step.title if step.filter else "an edit" for step in shared_steps([row.run for row in self.rows])]
        return f"All results on {self.name} come after these steps: {'; '.join(steps)}." if steps else ""

    @property
    def is_nominal(self) -> bool:
        return self.target is None or self.target.is_nominal

    @property
    def scored(self) -> list[Row]:
        return [row for row in self.rows if row.figures]

    @property
    def ranked(self) -> list[Row]:
        """A score on the training set, or one that comes with a warning, does not compete with honest ones."""
        on_new_rows = [row for row in self.scored if not row.is_on_training_set]
        return [row for row in on_new_rows if not row.warning] or on_new_rows or self.scored

    def judged(self, verdict: str) -> list[str]:
        return [row.scheme for row in self.rows if row.verdict == verdict]


def row_names(rows: Sequence[Row]) -> str:
    """Such as `Id3 on student and employee; J48 on labor`."""
    schemes = list(dict.fromkeys(row.scheme for row in rows))
    names = [f"{each} on {listed([row.data for row in rows if row.scheme == each])}" for each in schemes[:_MOST_NAMED]]
    return "; ".join(names) + ("; and others" if len(schemes) > _MOST_NAMED else "")


def grouped(runs: Sequence[Run], extra: Sequence[Measure] = ()) -> list[Group]:
    """In the order in which the data sets, and the runs on each, first appear."""
    by_key: dict[DataKey, list[Run]] = defaultdict(list)
    for run in runs:
        data = run.request.data
        by_key[run.source.path, None if data.class_index is None else data.class_attribute].append(run)
    names = numbered([data_name(key, list(by_key)) for key in by_key])
    return [_group(Group(name, key[1], (), extra), by_key[key]) for name, key in zip(names, by_key, strict=True)]


def _group(group: Group, runs: list[Run]) -> Group:
    tests = [mode_name(run) for run in runs]
    skipped = len(shared_steps(runs))
    schemes = disambiguated([run_name(run, skipped) for run in runs], tests)
    rows = [
        Row(run, group.name, scheme, test, _figures(run, group.measures))
        for run, scheme, test in zip(runs, schemes, tests, strict=True)
    ]
    group = replace(group, rows=rows)
    return replace(group, rows=_ranked(group))


def _ranked(group: Group) -> list[Row]:
    verdicts = _verdicts(group.ranked, DECIDING[group.is_nominal])
    by_heading = {measure.heading: _verdicts(group.ranked, [measure]) for measure in group.measures}

    def leads(row: Row) -> frozenset[str]:
        return frozenset(heading for heading, by_row in by_heading.items() if by_row.get(row) == BEST)

    return [replace(row, verdict=verdicts.get(row, ""), leads=leads(row)) for row in group.rows]


def _verdicts(rows: Sequence[Row], measures: Sequence[Measure]) -> dict[Row, str]:
    """The best and the poorest rows, unless all tie."""
    merits = {row: _merit(row, measures) for row in rows}
    ends = {max(merits.values(), default=()): BEST, min(merits.values(), default=()): POOREST}
    return {row: ends[merit] for row, merit in merits.items() if merit in ends and len(ends) > 1}


def _merit(row: Row, measures: Sequence[Measure]) -> tuple[float, ...]:
    """More is better. Figures that are printed alike tie, and an undefined one is worst."""
    signed = (row.figures[each.heading] * (-1 if each.is_error else 1) for each in measures)
    return tuple(-math.inf if math.isnan(value) else round(value, DECIMALS) for value in signed)


def _tested(run: Run) -> ClassifierResult | None:
    result = run.result_as(ClassifierResult)
    return result if result and result.evaluation else None


def _figures(run: Run, measures: Sequence[Measure]) -> dict[str, float]:
    if (result := _tested(run)) is None or not result.metrics.total:
        return {}
    return {measure.heading: measure.of(result.metrics) for measure in measures}
