"""The working of a filter step."""

from PySide6.QtWidgets import QWidget

from core import explain
from core.evaluation.steps import Step
from core.support.errors import shortened
from explorer import viewers
from explorer.state.context import Context


def working_of(step: Step) -> "explain.StepWorking | None":
    return explain.step_working(step.filter, step.before) if step.filter and step.change else None


def show_working(parent: QWidget, context: Context, step: Step, name: str = "") -> None:
    """Open the working at the attribute `name`, or at the one that it was derived from."""
    if (working := working_of(step)) is None:
        return
    names = {index: step.before.attributes[index].name for index in working.attributes}
    sources = (index for each in (name, name.rpartition("_")[0]) for index in names if names[index] == each)
    window = viewers.DocumentWindow(parent, context, f"{working.noun.capitalize()}: {step.filter}", "Attribute")
    window.content.offer({index: shortened(each) for index, each in names.items()}, working.write, next(sources, None))
    window.show()
