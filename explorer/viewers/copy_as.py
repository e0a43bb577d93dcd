"""Copy as Python and Copy as command, for a result, a filter step or an experiment."""

from collections.abc import Callable
from functools import partial

from PySide6.QtGui import QGuiApplication
from PySide6.QtWidgets import QMenu, QWidget

from core import results
from core.results.base import Request
from core.results.source import Source
from explorer.state.context import Context
from explorer.widgets.file_dialogs import ARFF_FILES, ask_to_save, failure_box

COPY_AS_PYTHON, COPIED = "Copy as Python", "The script is on the clipboard."
_TITLE = "No file holds this data as it was used. Save it, for the copied text to start from"


def add_copy_items(menu: QMenu, parent: QWidget, context: Context, source: Source, request: Request | None) -> None:
    for language in results.Language:
        recipe = results.Recipe(language, source, request)
        menu.addAction(f"Copy as {language.value}", partial(copy_recipe, parent, context, recipe))


def copy_recipe(
    parent: QWidget, context: Context, recipe: "results.Recipe", on_copied: Callable[[], object] = lambda: None
) -> None:
    failed = failure_box(parent, context)

    def copy(text: str | None) -> None:
        if text is not None:
            copy_script(context, text, recipe.language.value)
            on_copied()
        elif path := ask_to_save(parent, context, _TITLE, f"{recipe.source.path.stem}-edited", ARFF_FILES):
            context.jobs.start(recipe.text_after_saving, path, on_success=copy, on_failure=failed)

    context.jobs.start(recipe.text, on_success=copy, on_failure=failed)


def copy_script(context: Context, text: str, language: str = "Python") -> None:
    QGuiApplication.clipboard().setText(text)
    context.workspace.log(f"Copied as {language}:\n{text}", f"Copied as {language}")
