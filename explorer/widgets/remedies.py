"""Turning a scheme's reason for refusing the data into a button that mends it."""

from collections.abc import Callable
from functools import partial

from core.errors import shortened
from core.filters.base import Filter
from core.filters.supervised.discretize import Discretize
from core.filters.unsupervised.remove import Remove
from core.scheme.capabilities import Problem, Remedy
from explorer.widgets.notice import Notice, Offer
from explorer.workspace import Workspace


def explain(notice: Notice, problems: list[Problem], workspace: Workspace, apply: Callable[[Filter], None]) -> None:
    """Show the first problem, with its remedy if it has one; hide the notice if there is none."""
    if not problems:
        notice.tell("")
        return
    # A remedy is not worth offering if the scheme would still refuse afterwards, so say that first.
    problem = next((each for each in problems if each.remedy is None), problems[0])
    shown = [problems[0]] if problem is problems[0] else [problems[0], problem]
    notice.tell("\n".join(each.message for each in shown), "warning", _offer(problems[0], workspace, apply))


def _offer(problem: Problem, workspace: Workspace, apply: Callable[[Filter], None]) -> Offer | None:
    assert workspace.data is not None
    match problem.remedy:
        case Remedy.PICK_CLASS:
            index = problem.attributes[-1]
            name = shortened(workspace.data.attributes[index].name, 20)
            return f"Use '{name}' as the class", partial(workspace.set_class, index)
        case Remedy.DISCRETIZE:
            return "Apply supervised Discretize", partial(apply, Discretize())
        case Remedy.REMOVE_ATTRIBUTES:
            return "Remove them", partial(apply, Remove.of(problem.attributes))
        case None:
            return None
