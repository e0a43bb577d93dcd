"""The entries of a result list, and which of them go into the lab report."""

import re
import textwrap
from collections.abc import Sequence
from dataclasses import dataclass, field
from datetime import datetime
from enum import Enum
from typing import ClassVar, TypeVar

from core.results.base import Request, Result
from core.results.source import Source
from core.scheme.base import Family, path_of

_Result = TypeVar("_Result", bound=Result)

Case = tuple[str, ...]
"""A value, as typed, for each attribute but the class."""
_TIMES = re.compile(r"^Time taken.*$", re.MULTILINE)


class RunState(Enum):
    RUNNING = "running"
    DONE = "done"
    FAILED = "failed"
    STOPPED = "stopped"


def clock_time() -> str:
    return datetime.now().strftime("%H:%M:%S")


@dataclass(eq=False)
class Run:
    """An entry of a result list: a request, where its data came from, and its result."""

    former_fields: ClassVar = {"output": "result"}

    source: Source
    request: Request
    result: Result | None = None
    state: RunState = RunState.RUNNING
    fault: str = ""
    time: str = field(default_factory=clock_time)
    note: str = ""
    """The student's own words about it."""
    cases: tuple[Case, ...] = ()
    """New cases whose working is to go into the lab report."""
    is_ticked: bool | None = None
    """Whether it is to go into the lab report. None until the student has said."""
    is_brief: bool = False
    """Whether the report has it only as a row of the comparison."""
    name: str = ""
    """What the student has called it, if anything."""

    def result_as(self, kind: type[_Result]) -> _Result | None:
        """None unless it has finished with such a result. One whose model could not be stored has only its text."""
        return self.result if isinstance(self.result, kind) else None

    @property
    def is_annotated(self) -> bool:
        return bool(self.note or self.cases or self.name)

    @property
    def family(self) -> Family:
        return Family.of(self.request.scheme.full_name)

    @property
    def title(self) -> str:
        return f"{self.time} - {self.name or path_of(self.request.scheme.full_name)}"

    @property
    def setting(self) -> str:
        """Which data, and how it was tested."""
        return " · ".join(filter(None, [self.source.name, self.request.test]))

    @property
    def full_title(self) -> str:
        return f"{self.title} ({self.setting})"

    @property
    def outcome(self) -> str:
        return self.result.headline if self.result else self.state.value

    @property
    def text(self) -> str:
        if self.result:
            return self.result.text
        endings = {
            RunState.FAILED: f"=== This run failed ===\n\n{textwrap.fill(self.fault, 90)}\n",
            RunState.STOPPED: "=== This run was stopped ===\n",
        }
        return self.request.information() + endings.get(self.state, "")


def reported(runs: Sequence[Run]) -> list[Run]:
    """Those that are ticked. Of finished runs that gave the same output, just one is ticked to begin with."""
    finished = [run for run in runs if run.result]
    kept = dict[object, Run]()
    for run in sorted(finished, key=lambda each: (each.is_ticked is False, not each.is_annotated, each.is_brief)):
        kept.setdefault((run.source.path, _TIMES.sub("", run.text)), run)
    usual = {*kept.values(), *(run for run in finished if run.is_annotated)}
    return [run for run in finished if (run in usual if run.is_ticked is None else run.is_ticked)]
