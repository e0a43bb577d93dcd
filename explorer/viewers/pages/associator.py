"""The pages of an associator's result."""

from core.compat.numbers import rounded
from core.explain.association_rule import rule_working
from core.results.associate import AssociatorResult
from core.support.errors import counted
from explorer.state.context import Context
from explorer.viewers.document import DocumentWindow
from explorer.viewers.pages.base import ChoicePage, Page
from explorer.viewers.rule_table import RuleTable
from explorer.widgets.basics import column


class RuleTablePage(Page[AssociatorResult]):
    def __init__(self, context: Context) -> None:
        super().__init__(context)
        self._table = RuleTable(context)
        self._table.working_wanted.connect(self._explain)
        self.setLayout(column(self._table))

    def suits(self, result: AssociatorResult) -> bool:
        return len(result.rules) > 0

    def show_shape(self, result: AssociatorResult, title: str) -> None:
        self._result = result
        self._title = title
        self._table.show_rules(result.rules)

    def _explain(self, line: int) -> None:
        window = DocumentWindow(self, self._context, f"Rule {line + 1}: {self._title}")
        rows = self._result.found.row_count or len(self._result.request.data)
        window.content.view.work_out(rule_working, self._result.rules, rows, line)
        window.show()


class LevelsPage(ChoicePage[AssociatorResult]):
    prompt = "Item sets of cycle"

    def show_shape(self, result: AssociatorResult, title: str) -> None:
        choices = {
            place: f"{place + 1}: support {rounded(cycle.support, 4)}, {counted(cycle.needed, 'row')}"
            for place, cycle in enumerate(result.found.cycles)
        }
        self._content.offer(choices, result.working_of, first=len(choices) - 1)

    def remark(self, result: AssociatorResult) -> tuple[str, bool]:
        return result.found.advice, False
