"""The working of a filter step."""

from PySide6.QtWidgets import QWidget

from core import explain
from core.evaluation.steps import Step
from core.support.errors import shortened
from explorer import viewers
from explorer.state.context import Context

_MOST_PARTS = 1000  # there may be one for every row


def working_of(step: Step) -> "explain.StepWorking | None":
    working = explain.step_working(step.filter, step.before) if step.filter and step.change else None
    return working if working and working.attributes else None


def show_working(parent: QWidget, context: Context, step: Step, name: str = "") -> None:
    """Open the working at the attribute `name`, or at the one that it was derived from."""
    if (working := working_of(step)) is None:
        return
    if working.title:
        names = {index: working.title(index) for index in working.attributes[:_MOST_PARTS]}
    else:
        names = {index: step.before.attributes[index].name for index in working.attributes}
    origins = () if working.title else (name, name.rpartition("_")[0], name.partition("=")[0])
    sources = (index for each in origins for index in names if names[index] == each)
    chooser = "Part" if working.title else "Attribute"
    window = viewers.DocumentWindow(parent, context, f"{working.noun.capitalize()}: {step.filter}", chooser)
    window.content.offer({index: shortened(each) for index, each in names.items()}, working.write, next(sources, None))
    assert step.filter is not None
    window.content.view.offer_exercise(step.before, f"Apply {step.filter.short_name()} to this data by hand.")
    window.show()
