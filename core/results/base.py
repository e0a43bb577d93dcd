"""What one press of Start asks for, and what it gives, in any tab."""

from abc import ABC, abstractmethod
from dataclasses import dataclass, replace
from pathlib import Path
from typing import NamedTuple

from core import documents
from core.dataset.table import Dataset
from core.evaluation.modes import Mode, SuppliedTestSet
from core.results.source import Source
from core.scheme.base import Scheme
from core.scheme.capabilities import Problem
from core.scheme.kinds.supplied import as_it_is_warning, steps_remark
from core.scheme.shapes.offering import OffersShapes
from core.support.notebook import DrawsItself

THROUGH_THE_STEPS = "Put it through the steps"
AS_IT_IS = "Use it as it is"
NEEDS_A_TEST_SET = "A command needs a test set for a saved model. Re-evaluate the model, and copy that result."


class Caveat(NamedTuple):
    """Why a score may mislead, and perhaps a better run. It is kept out of the text, which stays Weka's."""

    message: str
    offer: str = ""
    """What to call the better run."""
    better: "tuple[Source, Request] | None" = None
    is_warning: bool = True
    """If not, it only says what was assumed."""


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
        """The problems that can be found before the run starts."""
        return self.scheme.problems(self.data)

    def caveat(self, source: Source) -> Caveat | None:
        return self.steps_caveat(source)

    def steps_caveat(self, source: Source) -> Caveat | None:
        """Whether the test set went through the steps of the training data, with the other way on offer."""
        if (test := self.test_set) is None:
            return None
        warning = "" if test.is_raw else as_it_is_warning(self.data, test.data)
        if not (message := warning or steps_remark(self.data, test.is_raw)):
            return None
        other = replace(test, is_raw=not test.is_raw)
        better = (source, self.with_test_set(other)) if self.data.history and not other.problems(self.data) else None
        return Caveat(message, AS_IT_IS if test.is_raw else THROUGH_THE_STEPS, better, is_warning=bool(warning))

    def with_test_set(self, test: SuppliedTestSet) -> "Request":
        """Only for a request that has a test set, which is then its `mode`."""
        return replace(self, mode=test)  # type: ignore[call-arg]

    @abstractmethod
    def information(self) -> str:
        """The opening of the report, which is known before the run."""

    @abstractmethod
    def run(self) -> "Result": ...

    @property
    def test_set(self) -> SuppliedTestSet | None:
        return None

    @property
    def model_file(self) -> Path | None:
        """Where the model was loaded from, if it is not learnt from the data."""
        return None

    @abstractmethod
    def python(self) -> list[str]:
        """Lines that print the result, given `pukeko`, `data`, and `test` if there is a test set.

        With a model file they are given `model` in place of `data`.
        """

    @abstractmethod
    def flags(self, data_file: str, test_file: str) -> list[str]:
        """What `pukeko run` needs besides the scheme and its options."""


@dataclass(frozen=True, eq=False, repr=False)
class Result(OffersShapes, DrawsItself):
    """What a request gives. Each tab has a subclass, which narrows the type of `request`."""

    stored_as = "Output"

    request: Request | None
    """None if a script tested a model without saying what made it."""
    text: str
    """Weka's report."""
    headline: str
    """The one figure that sums it up."""

    def __repr__(self) -> str:
        return f"<{type(self).__name__}: {self.headline}>"

    @property
    def remarks(self) -> tuple[str, ...]:
        """What the run had to assume, beyond its request's caveat."""
        return ()

    def figures(self) -> "documents.Document":
        """The pictures that belong in a lab report."""
        return []

    def working(self, brief: bool = False) -> "documents.Document":
        """If `brief`, only as much as belongs in a lab report."""
        return []


def class_flags(data: Dataset) -> list[str]:
    if data.class_index is None:
        return []
    return ["-c", "last" if data.class_index == len(data.attributes) - 1 else str(data.class_index + 1)]


def mode_source(mode: Mode) -> str:
    """The Python that makes a mode, given `test`."""
    if isinstance(mode, SuppliedTestSet):
        return f"SuppliedTestSet(test{', is_raw=True' if mode.is_raw else ''})"
    return repr(mode)
