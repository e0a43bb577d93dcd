"""An experiment's results as Weka writes them, in ARFF or CSV: a row for each fold. Each program reads the other's."""

import math
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import lru_cache
from pathlib import Path

from core.compat.numbers import java_double, rounded
from core.compat.quoting import escaped, quoted
from core.dataset.table import Dataset
from core.experiments.scores import SUMMARY, Figure, Figures
from core.formats.arff_writer import WEKA_DECIMALS
from core.formats.files import locate, read_bytes
from core.formats.opening import read_content
from core.formats.reading import ImportSettings
from core.scheme.command_text import join_arguments
from core.scheme.kinds.classifier import Classifier
from core.support.errors import DataError, OptionError
from core.support.writing import FilePath, write_bytes

KEY = "Key_"
DATASET, RUN, FOLD = "Key_Dataset", "Key_Run", "Key_Fold"
SCHEME_KEYS = ("Key_Scheme", "Key_Scheme_options", "Key_Scheme_version_ID")
NO_VERSION = "Pukeko"
"""In place of the number that Java gives each scheme."""

_MOST_REMEMBERED = 20_000


def check_results_name(path: Path, data_files: Sequence[Path]) -> None:
    """Before the work, so that none is done for nothing."""
    if path.suffix.lower() not in (".arff", ".csv"):
        raise OptionError(f"The name of the results file must end in .arff or .csv, unlike {path.name}.")
    if not path.parent.is_dir():
        raise OptionError(f"There is no folder {path.parent} for the results file.")
    if path.resolve() in (each.resolve() for each in data_files):
        raise OptionError(f"The results would replace {path.name}, which is one of the data sets. Choose another name.")
    if _holds_other_data(path):
        raise DataError(f"{path.name} exists, and holds no results of an experiment. Choose another name.")


def _holds_other_data(path: Path) -> bool:
    """Whether there is a file of this name that no experiment wrote."""
    try:
        with path.open("rb") as file:
            return DATASET.encode() not in file.read(2000)
    except OSError:
        return False


def with_keys(figures: Figures, scheme: Classifier, relation: str, run: int, has_folds: bool) -> Figures:
    count = len(figures[SUMMARY])
    names = dict(zip(SCHEME_KEYS, (scheme.full_name, join_arguments(scheme.arguments()), NO_VERSION), strict=True))
    keys: Figures = {DATASET: [escaped(relation)] * count, RUN: [str(run)] * count}
    keys |= {FOLD: list(map(str, range(1, count + 1)))} if has_folds else {}
    return {**keys, **{key: [name] * count for key, name in names.items()}, **figures}


def write_results(runs: Callable[[], Iterable[Figures]], path: Path) -> int:
    """The runs are gone through twice, first for the columns and their labels, so that they need not be in memory."""
    labels: dict[str, dict[str, None]] = {}
    count = 0
    for run in runs():
        count += len(run[RUN])
        for name, values in run.items():
            texts = labels.setdefault(name, {})
            if name == SUMMARY or name.startswith(KEY):
                texts.update((each, None) for each in values if isinstance(each, str))
    is_csv = path.suffix.lower() == ".csv"
    cell = lru_cache(_MOST_REMEMBERED)(_csv_cell if is_csv else _arff_cell)  # most figures come up again and again

    def lines() -> Iterator[str]:
        yield from [",".join(labels)] if is_csv else _arff_header(labels)
        for run in runs():
            absent: list[Figure] = [None] * len(run[RUN])
            yield "\n".join(map(",".join, zip(*(map(cell, run.get(name, absent)) for name in labels), strict=True)))

    if count:
        write_bytes(path, (f"{line}\n".encode() for line in lines()), is_streamed=True)
    return count


def _arff_header(labels: dict[str, dict[str, None]]) -> Iterator[str]:
    yield "@relation InstanceResultListener\n"
    for name, own in labels.items():
        kind = "{" + ",".join(map(quoted, own)) + "}" if own else "string" if name == SUMMARY else "numeric"
        yield f"@attribute {quoted(name)} {kind}"
    yield "\n@data\n"


def _arff_cell(value: Figure) -> str:
    if isinstance(value, str):
        return quoted(value)
    return "?" if value is None or math.isnan(value) else rounded(value + 0.0, WEKA_DECIMALS)


def _csv_cell(value: Figure) -> str:
    return "?" if value is None else csv_text(value) if isinstance(value, str) else java_double(value + 0.0)


def csv_text(text: str) -> str:
    """Quoted as in ARFF, and also if a spreadsheet would run it."""
    return f"'{escaped(text)}'" if text.startswith(("=", "+", "-", "@")) else quoted(text)


def read_results(name: FilePath) -> Dataset:
    path = locate(name)
    content = read_bytes(path)
    names = content[:20_000].decode("ascii", "ignore").partition("\n")[0].strip().split(",")
    settings = None
    if keys := [each for each in names if each.startswith(KEY)]:  # a CSV file, whose version IDs must stay whole
        types = dict.fromkeys(keys, "nominal")
        settings = ImportSettings(separator=",", header_row=1, decimal_mark=".", keep_all_rows=True, types=types)
    results = read_content(content, path.name, settings).data
    check_results(results, path.name)
    return results


def check_results(results: Dataset, name: str) -> None:
    present = {attribute.name for attribute in results.attributes}
    if lacking := next((key for key in (DATASET, RUN, SCHEME_KEYS[0]) if key not in present), None):
        raise DataError(f"{name} does not hold the results of an experiment: it has no column {lacking}.")
    if not len(results):
        raise DataError(f"{name} has no results in it.")
