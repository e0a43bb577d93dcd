"""The page that steps through the members of an ensemble."""

from collections.abc import Iterator, Sequence

from PySide6.QtCore import QSignalBlocker, QTimer
from PySide6.QtWidgets import QStackedWidget

from core.documents.maths import amount
from core.explain.rules import MOST_SHOWN, rules_working
from core.scheme.kinds.classifier import Ensemble, Member, Model
from core.scheme.shapes.offering import shape_of
from core.scheme.shapes.tree import Tree
from explorer.jobs.queue import Job
from explorer.state.context import Context
from explorer.viewers.document import DocumentView
from explorer.viewers.pages.base import Page
from explorer.viewers.tree.canvas import TreeCanvas
from explorer.viewers.tree.window import TreeWindow
from explorer.widgets.basics import ElidedLabel, button, column, discard, drop_down, holder, label, row
from explorer.widgets.legend import Legend
from explorer.widgets.report_view import ReportView

_TREE, _TEXT, _RULES = _FORMS = "Tree", "Text", "Rules"


def _titled(members: Sequence[Member], prefix: str = "") -> Iterator[tuple[str, Member]]:
    """Each member, followed by any members of its own."""
    for number, member in enumerate(members, 1):
        yield f"{prefix}{number}. {member.name}", member
        yield from _titled(member.model.members(), f"{prefix}{number}.")


class MembersPage(Page[Ensemble]):
    def __init__(self, context: Context) -> None:
        super().__init__(context)
        self._run_title = ""
        self._wanted_form = _TREE
        self._members: list[Member] = []
        self._job: Job | None = None
        self._list = drop_down("Member", letters=17)
        self._forms = drop_down("Show as", letters=5)
        self._facts = ElidedLabel("muted")
        self._previous, self._next = button("Previous", lambda: self._step(-1)), button("Next", lambda: self._step(1))
        self._open = button("Visualize tree", self._open_tree, tip="In a window of its own, with each node's counts.")
        self._text, self._rules = ReportView("Member's text"), DocumentView(context, "Member's rules")
        self._canvas: TreeCanvas | None = None
        self._legend, self._stack = Legend(), QStackedWidget()
        self._drawing = column(self._legend)
        for widget in (holder(self._drawing), self._text, self._rules):  # in the order of _FORMS
            self._stack.addWidget(widget)
        self._list.currentIndexChanged.connect(self._show_member)
        self._forms.currentTextChanged.connect(self._choose_form)
        steps = row(self._previous, self._list, self._next, label("Show as"), self._forms, None, self._open)
        self.setLayout(column(steps, self._facts, self._stack, grow=self._stack))

    def show_shape(self, ensemble: Ensemble, title: str) -> None:
        titles, members = zip(*_titled(ensemble.members), strict=True)
        self._members, self._run_title = list(members), title
        with QSignalBlocker(self._list):
            self._list.clear()
            self._list.addItems(titles)
        self._show_member()

    @property
    def _member(self) -> Member:
        return self._members[self._list.currentIndex()]

    def _step(self, step: int) -> None:
        self._list.setCurrentIndex(self._list.currentIndex() + step)

    def _choose_form(self, form: str) -> None:
        self._wanted_form = form
        self._show_member()

    def _show_member(self) -> None:
        model, place = self._member.model, self._list.currentIndex()
        tree = shape_of(model, Tree)
        self._previous.setEnabled(place > 0)
        self._next.setEnabled(place < len(self._members) - 1)
        self._open.setEnabled(tree is not None)
        with QSignalBlocker(self._forms):
            self._forms.clear()
            self._forms.addItems([_TEXT] if tree is None else _FORMS)
            self._forms.setCurrentText(self._wanted_form)
        facts = f"Member {place + 1} of {len(self._members)}", f"Weight {amount(self._member.weight)}", model.size()
        self._facts.setText("  ·  ".join(filter(None, facts)))
        form = self._forms.currentText()
        self._stack.setCurrentIndex(_FORMS.index(form))
        if tree is None or form == _TEXT:
            self._write_text(model)
        elif form == _RULES:
            self._rules.work_out(rules_working, tree, MOST_SHOWN)
        else:
            self._draw(TreeCanvas(self._context.theme, tree))

    def _write_text(self, model: Model) -> None:
        if self._job:
            self._job.is_wanted = False
        show = self._text.show_text
        show("")
        self._job = self._context.jobs.start(str, model, on_success=show, on_failure=show, owner=self)

    def _draw(self, canvas: TreeCanvas) -> None:
        if self._canvas:
            discard(self._canvas)
        self._canvas = canvas
        self._drawing.insertWidget(0, canvas, 1)
        self._legend.show_key(canvas.picture.key)
        canvas.node_chosen.connect(lambda node: self._open_tree().canvas.choose(node))
        QTimer.singleShot(0, canvas, canvas.first_view)  # once it has its size

    def _open_tree(self) -> TreeWindow:
        title = f"Tree View: member {self._list.currentText()} of {self._run_title}"
        tree = shape_of(self._member.model, Tree)
        assert tree is not None
        (window := TreeWindow(self, self._context, title, tree, None)).show()
        return window
