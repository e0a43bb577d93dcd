"""The data sets that ship with Pukeko."""

from dataclasses import dataclass
from importlib import import_module
from pathlib import Path

SAMPLE_FOLDER = Path(str(import_module("core.samples").__file__)).parent


@dataclass(frozen=True)
class Sample:
    name: str
    about: str
    credit: str

    @property
    def path(self) -> Path:
        return SAMPLE_FOLDER / f"{self.name}.arff"


def sample_names() -> list[str]:
    return sorted(path.stem for path in SAMPLE_FOLDER.glob("*.arff"))


def samples() -> list[Sample]:
    """Every sample, as the comment that opens its file describes it: what it is, an empty comment, its credit."""
    found = []
    for name in sample_names():
        comment = (SAMPLE_FOLDER / f"{name}.arff").read_text(encoding="utf-8").partition("\n@")[0]
        about, credit = (" ".join(part.replace("% ", "").split()) for part in comment.split("\n%\n", 1))
        found.append(Sample(name, about, credit))
    return found
