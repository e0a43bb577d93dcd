"""The line beside Start or Apply that says why the button is grey, and offers a remedy."""

from collections.abc import Callable
from functools import partial

from core.evaluation.steps import making_nominal, removing
from core.scheme.base import Scheme
from core.scheme.capabilities import Problem, Remedy
from core.scheme.kinds.filter import Filter
from core.scheme.registry import built_in
from core.support.errors import counted, shortened
from explorer.state.context import Context
from explorer.widgets.notice import Notice, Offer


class ProblemNotice(Notice):
    def __init__(self, context: Context, apply_filter: Callable[[Filter], None], narrow: bool = False) -> None:
        super().__init__(narrow)
        self._context, self._apply_filter = context, apply_filter

    def explain(self, scheme: Scheme | None, problems: list[Problem], offer: Offer | None = None) -> bool:
        """Show the first problem, and return whether there is one. `offer` is the caller's own remedy."""
        if scheme and (lacking := self._context.registry.package_needed_by(scheme)):
            self.tell(str(lacking), "warning", ("Install", partial(self._context.set_installed, lacking.package, True)))
            return True
        # A remedy is only offered if the scheme would not refuse all the same afterwards.
        shown = [problem for problem in problems if problem.remedy is None][:1] or problems[:1]
        if shown and not offer:
            offer = self._offer(shown[0])
        others = len(problems) - 1
        more = f" {counted(others, 'more problem')} will then remain." if others > 0 and offer is not None else ""
        self.tell("".join(problem.message for problem in shown) + more, "warning", offer)
        return bool(problems)

    def _offer(self, problem: Problem) -> Offer | None:
        workspace = self._context.workspace
        match problem.remedy:
            case Remedy.PICK_CLASS:
                index = problem.attributes[-1]
                name = shortened(workspace.source.data.attributes[index].name, 20)
                return f"Use '{name}' as the class", partial(workspace.set_class, index)
            case Remedy.MAKE_NOMINAL:
                nominal = making_nominal(workspace.source.data, problem.attributes)
                return "Make it nominal", partial(self._apply_filter, nominal)
            case Remedy.REMOVE_ATTRIBUTES:
                return "Remove them", partial(self._apply_filter, removing(problem.attributes))
            case None:
                return None
            case remedy:
                scheme = built_in(remedy.value, Filter)
                name = ("supervised " if scheme.is_supervised else "") + scheme.short_name()
                return f"Apply {name}", partial(self._apply_filter, scheme)
