"""A data set, with the file and the filter steps that it came from."""

from dataclasses import dataclass, replace
from pathlib import Path

from core.dataset.table import Dataset
from core.evaluation.steps import Step
from core.formats.opening import plain_name
from core.formats.reading import ImportSettings
from core.scheme.kinds.generator import Generator
from core.support.errors import counted


@dataclass(frozen=True, eq=False)
class Source:
    path: Path
    data: Dataset
    """After the steps, and with the class that was chosen."""
    steps: tuple[Step, ...] = ()
    settings: ImportSettings | None = None
    """How the file was read, unless it is ARFF."""
    generator: Generator | None = None
    """What made the data, if no file did."""

    @property
    def name(self) -> str:
        return plain_name(self.path.name) + (f" + {counted(len(self.steps), 'step')}" if self.steps else "")

    def is_like(self, other: "Source") -> bool:
        """Whether it is the same file, after the same steps and with the same class."""
        first, second = ((each.path, each.steps, len(each.data), each.data.class_index) for each in (self, other))
        return first == second

    def before_last(self, count: int, data: Dataset) -> "Source":
        """Without so many of the last steps. `data` is what they were applied to."""
        return replace(self, data=data, steps=self.steps[: len(self.steps) - count])
