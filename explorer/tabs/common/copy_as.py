"""Copy as Python and Copy as command, for a result or a filter step."""

from functools import partial

from PySide6.QtGui import QGuiApplication
from PySide6.QtWidgets import QMenu, QWidget

from core import results
from core.results.base import Request
from core.results.source import Source
from explorer.state.context import Context
from explorer.widgets.file_dialogs import ARFF_FILES, ask_to_save, failure_box

_TITLE = "No file holds this data as it was used. Save it, for the copied text to start from"


def add_copy_items(menu: QMenu, parent: QWidget, context: Context, source: Source, request: Request | None) -> None:
    for language in results.Language:
        recipe = results.Recipe(language, source, request)
        menu.addAction(f"Copy as {language.value}", partial(_copy, parent, context, recipe))


def _copy(parent: QWidget, context: Context, recipe: "results.Recipe") -> None:
    failed = failure_box(parent, context)

    def copy(text: str | None) -> None:
        if text is not None:
            QGuiApplication.clipboard().setText(text)
            context.workspace.log(f"Copied as {recipe.language.value}:\n{text}", f"Copied as {recipe.language.value}")
        elif path := ask_to_save(parent, context, _TITLE, f"{recipe.source.path.stem}-edited", ARFF_FILES):
            context.jobs.start(recipe.text_after_saving, path, on_success=copy, on_failure=failed)

    context.jobs.start(recipe.text, on_success=copy, on_failure=failed)
