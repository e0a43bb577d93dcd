"""One press of Start, in any tab."""

import textwrap
from abc import ABC, abstractmethod
from collections.abc import Sequence
from dataclasses import dataclass, field
from datetime import datetime
from enum import Enum
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from core.dataset.table import Dataset
from core.evaluation.modes import SuppliedTestSet
from core.results.source import Source
from core.scheme.base import Family, Scheme, path_of
from core.scheme.capabilities import Problem

if TYPE_CHECKING:  # the window starts without it
    from core.documents.blocks import Document

Case = tuple[str, ...]
"""A value, as typed, for each attribute but the class."""


@dataclass(frozen=True, eq=False)
class Output:
    text: str
    """Weka's report."""
    headline: str
    """The one figure that sums it up."""


class Caveat(NamedTuple):
    """Why a score may mislead, and perhaps a better run. It is kept out of the text, which stays Weka's."""

    message: str
    offer: str = ""
    """What to call the better run."""
    better: "tuple[Source, Request] | None" = None


@dataclass(frozen=True, eq=False)
class Request(ABC):
    """Everything that a worker needs for a run."""

    scheme: Scheme
    data: Dataset

    @property
    def test(self) -> str:
        """How the scheme is tested, in a few words."""
        return ""

    def problems(self) -> list[Problem]:
        """Everything that can be known beforehand to keep the run from working."""
        return self.scheme.problems(self.data)

    def caveat(self, source: Source) -> Caveat | None:
        return None

    @abstractmethod
    def information(self) -> str:
        """The opening of the report, which is known before the run."""

    @abstractmethod
    def run(self) -> Output: ...

    @property
    def test_set(self) -> SuppliedTestSet | None:
        return None

    @property
    def model_file(self) -> Path | None:
        """Where the model was loaded from, if it is not learnt from the data."""
        return None

    @abstractmethod
    def python(self) -> list[str]:
        """Lines that print the result, given `core`, `data`, and `test` if there is a test set.

        With a model file they are given `model` in place of `data`.
        """

    @abstractmethod
    def flags(self, data_file: str, test_file: str) -> list[str]:
        """What `pukeko run` needs besides the scheme and its options."""

    def figures(self, output: Output) -> "Document":
        """The pictures of a result that belong in a lab report."""
        return []

    def working(self, output: Output, cases: Sequence[Case] = ()) -> "Document":
        """As much of a result's working as belongs in a lab report."""
        return []


def class_flags(data: Dataset) -> list[str]:
    if data.class_index is None:
        return []
    return ["-c", "last" if data.class_index == len(data.attributes) - 1 else str(data.class_index + 1)]


class RunState(Enum):
    RUNNING = "running"
    DONE = "done"
    FAILED = "failed"
    STOPPED = "stopped"


def clock_time() -> str:
    return datetime.now().strftime("%H:%M:%S")


@dataclass(eq=False)
class Run:
    """An entry of a result list."""

    source: Source
    request: Request
    output: Output | None = None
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

    @property
    def is_annotated(self) -> bool:
        return bool(self.note or self.cases)

    @property
    def family(self) -> Family:
        return Family.of(self.request.scheme.full_name)

    @property
    def title(self) -> str:
        return f"{self.time} - {path_of(self.request.scheme.full_name)}"

    @property
    def setting(self) -> str:
        """Which data, and how it was tested."""
        return " · ".join(filter(None, [self.source.name, self.request.test]))

    @property
    def full_title(self) -> str:
        return f"{self.title} ({self.setting})"

    @property
    def outcome(self) -> str:
        return self.output.headline if self.output else self.state.value

    @property
    def text(self) -> str:
        if self.output:
            return self.output.text
        endings = {
            RunState.FAILED: f"=== This run failed ===\n\n{textwrap.fill(self.fault, 90)}\n",
            RunState.STOPPED: "=== This run was stopped ===\n",
        }
        return self.request.information() + endings.get(self.state, "")
