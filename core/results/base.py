"""What one press of Start asks for, and what it gives, in any tab."""

from abc import ABC, abstractmethod
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

from core import documents
from core.dataset.table import Dataset
from core.evaluation.modes import SuppliedTestSet
from core.results.source import Source
from core.scheme.base import Scheme
from core.scheme.capabilities import Problem
from core.scheme.shapes.offering import OffersShapes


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
        """The problems that can be found before the run starts."""
        return self.scheme.problems(self.data)

    def caveat(self, source: Source) -> Caveat | None:
        return None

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
        """Lines that print the result, given `core`, `data`, and `test` if there is a test set.

        With a model file they are given `model` in place of `data`.
        """

    @abstractmethod
    def flags(self, data_file: str, test_file: str) -> list[str]:
        """What `pukeko run` needs besides the scheme and its options."""


@dataclass(frozen=True, eq=False, repr=False)
class Result(OffersShapes):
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
