"""Asking for a file. The dialogs start in the folder that was used last."""

import os
import re
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import TypeVar

from PySide6.QtCore import QStandardPaths, Qt
from PySide6.QtWidgets import QFileDialog, QMessageBox, QWidget

from core.formats.samples import SAMPLE_FOLDER, is_sample
from core.support.errors import DataError
from core.support.writing import write_text
from explorer.jobs.queue import Job
from explorer.state.context import Context

ARFF_FILES = "ARFF data files (*.arff)"
CSV_FILES = "CSV files (*.csv)"
DATA_FILES = "Data files (*.arff *.csv *.tsv *.xlsx *.xrff *.json *.names *.data *.libsvm *.gz *.txt *.db *.sqlite)"
DATABASE_FILES = "SQLite databases (*.db *.sqlite *.sqlite3 *.db3)"
OTHER_FORMATS = (
    "XRFF data files (*.xrff)",
    "JSON data files (*.json)",
    "C4.5 names and data files (*.names)",
    "LibSVM data files (*.libsvm)",
)
TEXT_FILES = "Text files (*.txt)"

_T = TypeVar("_T")
_FOLDER = "last_folder"
_FOREIGN = (".gif", ".bmp", ".tif", ".tiff", ".eps", ".xls", ".xlsx", ".doc", ".docx")
"""Formats that Pukeko does not write. Unlike the end of `weather.nominal`, these are no part of the name."""


def ask_to_open(parent: QWidget, context: Context, title: str, kinds: str, among_samples: bool = True) -> Path | None:
    """Until the student has used a folder of their own, this starts among the samples, as handouts assume."""
    start = _last_folder(context) or (SAMPLE_FOLDER if among_samples else _documents())
    return _asked_to_open(parent, context, title, kinds, start)


def ask_to_open_several(parent: QWidget, context: Context, title: str, kinds: str) -> list[Path]:
    start = str(_last_folder(context) or SAMPLE_FOLDER)
    names, _ = QFileDialog.getOpenFileNames(parent, title, start, f"{kinds};;All files (*)")
    return [_remembered(context, Path(name)) for name in names]


def ask_for_folder(parent: QWidget, context: Context, title: str) -> Path | None:
    name = QFileDialog.getExistingDirectory(parent, title, str(usual_folder(context)))
    return _remembered(context, Path(name)) if name else None


def usual_folder(context: Context) -> Path:
    """Where a file is saved unless the student goes elsewhere."""
    return _last_folder(context) or _documents()


def ask_to_open_beside(parent: QWidget, context: Context, title: str, kinds: str, other: Path) -> Path | None:
    """For a file that is likely to lie with another, as a test file does with its training file."""
    if not os.path.isfile(other):  # noqa: PTH113 - unlike Path.is_file, it never raises
        return ask_to_open(parent, context, title, kinds)
    return _asked_to_open(parent, context, title, kinds, other.parent)


def _asked_to_open(parent: QWidget, context: Context, title: str, kinds: str, start: Path) -> Path | None:
    name, _ = QFileDialog.getOpenFileName(parent, title, str(start), f"{kinds};;All files (*)")
    return _remembered(context, Path(name)) if name else None


def ask_to_save(parent: QWidget, context: Context, title: str, suggestion: str, *kinds: str) -> Path | None:
    """A name without one of the kinds' extensions gets that of the chosen kind."""
    start = usual_folder(context) / re.sub(r"[^\w.-]+", "-", suggestion)
    name, kind = QFileDialog.getSaveFileName(parent, title, str(start), ";;".join(kinds))
    if not name:
        return None
    path = Path(name)
    if (extension := _wanted_extension(path, kind or kinds[0], kinds, suggestion)) != path.suffix.lower():
        is_replaced = path.suffix.lower() in _FOREIGN or path.suffix.lower() in map(_extension, kinds)
        path = path.with_suffix(extension) if is_replaced else path.with_name(path.name + extension)
        # The dialog asked about replacing the name as typed, not this one.
        if path.exists() and not may_replace(parent, path):
            return None
    return _remembered(context, path)


def ask_for_any(parent: QWidget, context: Context, title: str) -> Path | None:
    """For an option that names a file, which may or may not exist yet."""
    quiet = QFileDialog.Option.DontConfirmOverwrite
    name, _ = QFileDialog.getSaveFileName(parent, title, str(_last_folder(context) or Path.home()), options=quiet)
    return _remembered(context, Path(name)) if name else None


def save_text(
    parent: QWidget, context: Context, title: str, suggestion: str, text: str, kind: str = TEXT_FILES
) -> None:
    if path := ask_to_save(parent, context, title, suggestion, kind):
        try:
            write_text(path, [text])
        except DataError as error:
            show_failure(parent, context, str(error))
        else:
            context.workspace.log(f"Saved {path}")


def save_in_worker(
    parent: QWidget, context: Context, save: Callable[[_T, Path], object], content: _T, path: Path
) -> Job:
    def saved(_: object) -> None:
        context.workspace.log(f"Saved {path}")

    return context.jobs.start(save, content, path, on_success=saved, on_failure=failure_box(parent, context))


def failure_box(parent: QWidget, context: Context) -> Callable[[str], None]:
    """Shows a job's failure on the main window, since the one that started it may be closed by then."""
    return partial(show_failure, parent.window().parentWidget() or parent.window(), context)


def show_failure(parent: QWidget, context: Context, message: str) -> None:
    """For a failure that must not go unseen, such as a file that was not saved."""
    context.workspace.log(message)
    _message_box(parent, message, QMessageBox.StandardButton.Ok).open()


def may_replace(parent: QWidget, path: Path) -> bool:
    return may_go_on(parent, f"{path.name} already exists. Replace it?")


def may_go_on(parent: QWidget, question: str) -> bool:
    yes, no = QMessageBox.StandardButton.Yes, QMessageBox.StandardButton.No
    return _message_box(parent, question, yes | no).exec() == yes


def _message_box(parent: QWidget, text: str, buttons: QMessageBox.StandardButton) -> QMessageBox:
    box = QMessageBox(QMessageBox.Icon.Warning, "Pukeko", text, buttons, parent)
    box.setTextFormat(Qt.TextFormat.PlainText)
    box.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
    return box


def _wanted_extension(path: Path, chosen: str, kinds: tuple[str, ...], suggestion: str) -> str:
    """The typed extension, if it is on offer. Some systems' dialogs keep the suggested one when the kind is changed."""
    typed = path.suffix.lower()
    is_data = CSV_FILES in kinds and ARFF_FILES in kinds
    is_offered = typed.replace(".jpeg", ".jpg") in map(_extension, kinds) or (is_data and typed in (".tsv", ".gz"))
    is_left_over = chosen != kinds[0] and typed == Path(suggestion).suffix
    return typed if is_offered and not is_left_over else _extension(chosen)


def _extension(kind: str) -> str:
    return kind.rpartition("*")[2].rstrip(")")


def _documents() -> Path:
    """The Documents folder, or else home. Given a missing folder, a dialog stays where it was, perhaps in samples."""
    folder = Path(QStandardPaths.writableLocation(QStandardPaths.StandardLocation.DocumentsLocation))
    return folder if folder.is_dir() else Path.home()


def _last_folder(context: Context) -> Path | None:
    folder = context.settings.text(_FOLDER)
    return Path(folder) if os.path.isdir(folder) else None  # noqa: PTH112 - unlike Path.is_dir, it never raises


def _remembered(context: Context, path: Path) -> Path:
    if not is_sample(path):
        context.remember(_FOLDER, str(path.parent))
    return path
