"""The working of a Discretize step."""

from functools import partial

from PySide6.QtWidgets import QWidget

from core.errors import shortened
from core.filters.bins import Discretizer
from core.filters.steps import Step
from explorer.context import Context


def has_cuts(step: Step) -> bool:
    return isinstance(step.filter, Discretizer) and bool(step.change)


def show_cuts(parent: QWidget, context: Context, step: Step, name: str = "") -> None:
    """It opens at the attribute that the one of this name came from."""
    from core.explain.discretizing import discretize_working  # the window starts without these
    from explorer.views.document_view import DocumentWindow

    assert isinstance(step.filter, Discretizer)
    names = {index: step.before.attributes[index].name for index in step.filter.converted(step.before)}
    sources = (index for each in (name, name.rpartition("_")[0]) for index in names if names[index] == each)
    window = DocumentWindow(parent, context, f"Cuts: {step.filter}", "Attribute")
    choices = {index: shortened(each) for index, each in names.items()}
    window.content.offer(choices, partial(discretize_working, step.filter, step.before), next(sources, None))
    window.show()
