"""The pages of an associator's result."""

from PySide6.QtWidgets import QHeaderView

from core.compat.numbers import rounded
from core.explain.association_rule import rule_working
from core.explain.item_sets import MOST_SETS, LargeSet, braced, item_set_working, large_sets
from core.results.associate import AssociatorResult
from core.support.errors import counted
from explorer.jobs.latest import LatestJob
from explorer.state.context import Context
from explorer.viewers.document import DocumentView, DocumentWindow
from explorer.viewers.pages.base import ChoicePage, Page
from explorer.viewers.rule_table import RuleTable
from explorer.widgets.basics import column, row
from explorer.widgets.tables import TextRows, plain_table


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
        window.content.view.offer_exercise(self._result.request.data, "Work out the rule's support and confidence.")
        window.show()


class ItemSetsPage(Page[AssociatorResult]):
    """The large item sets, beside the rules of the one that is clicked."""

    def __init__(self, context: Context) -> None:
        super().__init__(context)
        self._sets: list[LargeSet] = []
        self._rows = TextRows()
        self._table = plain_table("Large item sets", self._rows)
        self._view = DocumentView(context, "Rules of the item set")
        self._job = LatestJob(self, context.jobs, self._list, self._view.say)
        self._table.selectionModel().currentRowChanged.connect(lambda index: self._explain(index.row()))
        layout = row(self._table, self._view)
        layout.setStretch(0, 2)
        layout.setStretch(1, 3)
        self.setLayout(layout)

    def suits(self, result: AssociatorResult) -> bool:
        return bool(result.found.cycles)

    def show_shape(self, result: AssociatorResult, title: str) -> None:
        self._run = result.request.scheme, result.request.data, result.found
        self._list([])
        self._view.say("Working it out...")
        self._job.ask(large_sets, *self._run)

    def _list(self, sets: list[LargeSet]) -> None:
        def cells(line: int) -> tuple[str, ...]:
            return f"L{len(sets[line].items)}", braced(sets[line].items), str(sets[line].rows)

        self._sets = sets
        self._rows.show_rows(("Level", "Item set", "Rows"), len(sets), cells)
        header = self._table.horizontalHeader()
        header.setStretchLastSection(False)
        header.setSectionResizeMode(QHeaderView.ResizeMode.ResizeToContents)
        header.setSectionResizeMode(1, QHeaderView.ResizeMode.Stretch)
        cut = f" These are the first {MOST_SETS:,} sets." if len(sets) == MOST_SETS else ""
        self._view.say(f"Click an item set to see its rules.{cut}" if sets else "No item set is large.")

    def _explain(self, line: int) -> None:
        if 0 <= line < len(self._sets):
            self._view.work_out(item_set_working, *self._run, self._sets[line].items)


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
