"""The data sets that ship with Pukeko, and those that a teacher has added."""

from importlib import import_module
from itertools import takewhile
from pathlib import Path
from typing import NamedTuple

from core.formats.decoding import decoded
from core.support.classroom import classroom_folder

SAMPLE_FOLDER = Path(str(import_module("core.samples").__file__)).parent

_DATA_SUFFIXES = (".arff", ".csv", ".tsv", ".xlsx", ".xrff", ".libsvm")
_LONGEST_COMMENT = 2000  # bytes


class Sample(NamedTuple):
    name: str
    about: str
    credit: str
    path: Path


def classroom_samples_folder() -> Path:
    return classroom_folder() / "samples"


def is_sample(path: Path) -> bool:
    return path.parent in (SAMPLE_FOLDER, classroom_samples_folder())


def sample_paths() -> dict[str, Path]:
    """By name, the classroom's first. Those never take the name of one of ours, on whose numbers handouts rely."""
    ours = {path.stem: path for path in sorted(_data_files(SAMPLE_FOLDER), key=lambda path: path.stem)}
    added: dict[str, Path] = {}
    for path in _data_files(classroom_samples_folder()):
        added[f"{path.name} (classroom)" if path.stem in ours or path.stem in added else path.stem] = path
    return added | ours


def samples() -> list[Sample]:
    return [Sample(name, *_description(path), path) for name, path in sample_paths().items()]


def _data_files(folder: Path) -> list[Path]:
    try:
        paths = sorted(path for path in folder.iterdir() if path.is_file())
    except OSError:  # most installations have no classroom folder
        return []
    return list(filter(is_data_file, paths))


def is_data_file(path: Path) -> bool:
    """By its name. macOS and Excel leave files of their own, such as ._marks.csv and ~$marks.xlsx."""
    return path.suffix.lower() in _DATA_SUFFIXES and not path.name.startswith((".", "~"))


def _description(path: Path) -> tuple[str, str]:
    """What it is, an empty line, its credit: in the comment that opens an ARFF file, or in NAME.txt beside a table."""
    is_arff = path.suffix.lower() == ".arff"
    described = path if is_arff else path.with_suffix(".txt")
    try:
        with described.open("rb") as file:
            lines = decoded(file.read(_LONGEST_COMMENT).partition(b"\n@")[0]).splitlines()
    except OSError as error:
        if is_arff:
            return f"It cannot be opened: {error.strerror}.", ""
        lines = []
    opening = takewhile(lambda line: not line.startswith("@"), lines)
    comment = "\n".join(line.strip("% \t") for line in opening if line.startswith("%") or not is_arff)
    about, _, credit = comment.strip().partition("\n\n")
    return " ".join(about.split()) or "Added for this classroom.", " ".join(credit.split())
