"""The pages beside the text of an associator's result."""

from functools import partial

from core.compat.numbers import rounded
from core.results.associate import AssociateOutput, AssociateRequest
from core.results.base import Run
from core.scheme.kinds.associator import Associations
from core.support.errors import counted
from explorer.state.context import Context
from explorer.tabs.common.output_pane import Page
from explorer.viewers.document import ChosenDocument, DocumentWindow
from explorer.viewers.rule_table import RuleTable
from explorer.widgets.basics import column


def _found(run: Run) -> Associations:
    assert isinstance(run.output, AssociateOutput)
    return run.output.found


class RuleTablePage(Page):
    def __init__(self, context: Context) -> None:
        super().__init__()
        self._context, self._table = context, RuleTable(context)
        self._run: Run | None = None
        self._table.working_wanted.connect(self._explain)
        self.setLayout(column(self._table))

    def suits(self, run: Run) -> bool:
        return len(_found(run).rules) > 0

    def show_run(self, run: Run) -> None:
        self._run = run
        self._table.show_rules(_found(run).rules)

    def _explain(self, line: int) -> None:
        from core.explain.association_rule import rule_working  # the window starts without it

        assert self._run is not None
        window = DocumentWindow(self, self._context, f"Rule {line + 1}: {self._run.full_title}")
        window.content.view.work_out(rule_working, _found(self._run).rules, len(self._run.request.data), line)
        window.show()


class LevelsPage(Page):
    def __init__(self, context: Context) -> None:
        super().__init__()
        self._content = ChosenDocument(context, "Item sets of cycle")
        self.setLayout(column(self._content))

    def suits(self, run: Run) -> bool:
        return True

    def show_run(self, run: Run) -> None:
        from core.explain.hooks import associations_working

        assert isinstance(run.request, AssociateRequest)
        found = _found(run)
        choices = {
            place: f"{place + 1}: support {rounded(cycle.support, 4)}, {counted(cycle.needed, 'row')}"
            for place, cycle in enumerate(found.cycles)
        }
        write = partial(associations_working, run.request.scheme, run.request.data, found)
        self._content.offer(choices, write, first=len(choices) - 1)

    def remark(self, run: Run) -> tuple[str, bool]:
        return _found(run).advice, False
