"""A folder of texts, with a subfolder for each class."""

import codecs
import os
import re
from itertools import islice
from pathlib import Path

import numpy as np

from core.dataset.attribute import Attribute, Kind
from core.dataset.table import Dataset
from core.formats.decoding import decoded_with_notes
from core.formats.files import LARGEST_FILE, read_bytes
from core.formats.reading import Reading
from core.support import progress
from core.support.errors import DataError, counted, listed, shortened

MOST_TEXTS = 200_000
_LEFT_BY_SYSTEMS = re.compile(r"\.DS_Store|\._.*|Thumbs\.db|desktop\.ini")


def read_text_folder(folder: Path, with_names: bool = False, charset: str = "", in_turn: bool = False) -> Reading:
    """A row for each file, in order of name: class after class, or one from each class `in_turn`."""
    folder = Path(os.path.abspath(folder))  # noqa: PTH100 - unlike resolve, it keeps a link's own name
    try:
        classes = _listing(folder)
    except OSError as error:
        raise DataError(f"Cannot open {error.filename}: {error.strerror}.") from None
    files = [(turn, label, file) for label, each in enumerate(classes.values()) for turn, file in enumerate(each)]
    if in_turn:
        files.sort()
    texts: dict[str, int] = {}
    codes = []
    guessed = []
    for done, (_, _, file) in enumerate(files):
        text, doubts = _text(file, charset)
        codes.append(texts.setdefault(text, len(texts)))
        if doubts:
            guessed.append(_printable(file.name))
        progress.report(done / len(files))
    attributes = [Attribute("text", Kind.STRING, tuple(texts))]
    columns = [codes]
    if with_names:
        attributes.append(Attribute("filename", Kind.STRING, tuple(_printable(str(file)) for _, _, file in files)))
        columns.append(list(range(len(files))))
    attributes.append(Attribute("@@class@@", Kind.NOMINAL, tuple(map(_printable, classes))))
    columns.append([label for _, label, _ in files])
    relation = re.sub(r"[/\\:]", "_", _printable(str(folder)))
    data = Dataset.from_columns(relation, attributes, np.array(columns, dtype=np.float64)).with_class(-1)
    note = f"{counted(len(guessed), 'file is', 'files are')} not UTF-8, and read as Windows-1252: {listed(guessed)}."
    return Reading(data, (note,) if guessed else (), has_own_class=True)


def _listing(folder: Path) -> dict[str, list[Path]]:
    """The files of each class. Their number and size are checked before any is read."""
    classes = {}
    count = size = 0
    for subfolder in sorted(filter(Path.is_dir, folder.iterdir()), key=str):
        texts = (each for each in subfolder.iterdir() if each.is_file() and not _LEFT_BY_SYSTEMS.fullmatch(each.name))
        classes[subfolder.name] = files = sorted(islice(texts, MOST_TEXTS + 1), key=str)
        count += len(files)
        size += sum(each.stat().st_size for each in files)
        if count > MOST_TEXTS or size > LARGEST_FILE:
            limit = f"{MOST_TEXTS:,} texts, and {LARGEST_FILE >> 30} GB in all"
            raise DataError(f"The folder {folder.name} is too large: Pukeko opens up to {limit}.")
    if not count:
        raise DataError(
            f"Cannot open {folder}: it is a folder, and has no texts in subfolders. "
            "A folder of texts has a subfolder for each class, with a file for each text."
        )
    return classes


def _text(file: Path, charset: str) -> tuple[str, tuple[str, ...]]:
    content = read_bytes(file)
    if charset:
        try:
            return content.decode(charset), ()
        except LookupError:
            raise DataError(f"There is no charset '{shortened(charset)}'. Try UTF-8 or ISO-8859-1.") from None
        except ValueError:
            raise DataError(f"{file} is not {charset} text. Name another charset, or none.") from None
    if b"\0" in content and not content.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        raise DataError(f"{file} is not plain text. Save it as a .txt file, or move it out of the folder.")
    return decoded_with_notes(content)


def _printable(name: str) -> str:
    """A file's name may have bytes that are no characters."""
    return name.encode(errors="backslashreplace").decode()
