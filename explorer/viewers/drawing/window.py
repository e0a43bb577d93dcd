"""The window that Start opens for a scheme whose tree is drawn by hand."""

from collections.abc import Callable
from dataclasses import replace
from typing import NamedTuple, cast

from PySide6.QtCore import QSize, Qt
from PySide6.QtGui import QAction, QKeySequence
from PySide6.QtWidgets import QTabWidget, QWidget

from core.dataset.table import Dataset
from core.documents.maths import amount
from core.figures.region_plot import RegionPicture
from core.scheme.base import Family
from core.scheme.drawing import Drawing, why_no_axis
from core.scheme.kinds.classifier import Classifier
from core.scheme.registry import built_in
from core.scheme.shapes.regions import Outline
from core.support.errors import counted, shortened
from explorer.scheme_editor.options_editor import OptionsEditor
from explorer.state.context import Context
from explorer.viewers.drawing.tree_page import TreePage
from explorer.viewers.scatter.outlining import Tool
from explorer.viewers.scatter.panel import PlotPanel
from explorer.widgets.basics import MARGIN, Dialog, ElidedLabel, button, column, fit_on_screen, named, row
from explorer.widgets.notice import Notice
from explorer.widgets.question import ask

_ACCEPT = "Accept The Tree"


class _State(NamedTuple):
    """What Undo brings back."""

    drawing: Drawing
    node: int
    """The number of the one that is being worked on."""
    axes: tuple[int, int]
    region: tuple[Outline, ...] = ()
    """What has been outlined, but not yet submitted."""


class DrawingWindow(Dialog):
    def __init__(
        self, parent: QWidget, context: Context, name: str, data: Dataset, drawing: Drawing, note: str
    ) -> None:
        super().__init__(parent, f"{name}: {shortened(data.relation)}")
        self.setWindowFlag(Qt.WindowType.WindowMaximizeButtonHint)
        self._context = context
        self._data = data
        self._original = drawing
        usable = [index for index in data.predictors if not why_no_axis(data, index)] or [0]
        self._state = _State(drawing, 0, (usable[0], usable[:2][-1]))
        self._earlier: list[_State] = []
        self._undone: list[_State] = []
        self._tree, self._node_rows = drawing.tree(data)

        self._submit = button("Submit", self._split, "primary", "Split the node: the outlined instances, and the rest")
        self._clear = button("Clear", lambda: self.plot.clear_outlines(), tip="Remove the outlines")
        picture = RegionPicture(data, *self._state.axes, data.class_index)
        plot_page = PlotPanel(context, picture, [self._submit, self._clear], Tool.RECTANGLE)
        self.plot = plot_page.plot
        self._remove = self._action("Remove Child Nodes", self._make_leaf)
        on_node = [self._remove, self._action("Use Classifier...", self._ask_for_learner)]
        self.tree_page = TreePage(context.theme, self._tree, on_node, [self._action(_ACCEPT, self.accept)])
        tabs = QTabWidget()
        tabs.addTab(self.tree_page, "Tree Visualizer")
        tabs.addTab(plot_page, "Data Visualizer")
        self._notice = Notice()
        self._status = named("Progress", ElidedLabel())
        self._undo = button("Undo", lambda: self._go_back(self._earlier, self._undone))
        self._redo = button("Redo", lambda: self._go_back(self._undone, self._earlier))
        self.addAction("Undo", QKeySequence.StandardKey.Undo, self._undo.click)
        self.addAction("Redo", QKeySequence.StandardKey.Redo, self._redo.click)
        accept = button(_ACCEPT, self.accept, tip="Close this window, and test the tree")
        ending = row(self._status, self._undo, self._redo, accept, grow=self._status)
        self.setLayout(column(tabs, self._notice, ending, grow=tabs, margin=MARGIN))
        fit_on_screen(self, QSize(1180, 820))

        self.plot.changed.connect(self._follow_plot)
        self.tree_page.node_chosen.connect(self._work_on)
        self._show(self._state)
        self._notice.announce(note)

    @property
    def drawing(self) -> Drawing:
        return self._state.drawing

    def reject(self) -> None:
        """Escape and the close box come here, and neither may throw a drawing away unasked."""
        is_unchanged = self.drawing == self._original and not self._state.region
        detail = "Accepting it starts the test." + (
            "" if is_unchanged else " If you discard it, what you drew is lost."
        )
        answers = {_ACCEPT: self.accept, "Close" if is_unchanged else "Discard": super().reject}
        ask(self, "Accept the tree?", detail, answers, "Keep drawing").setWindowTitle("Accept Tree")

    def _action(self, text: str, act: Callable[[], None]) -> QAction:
        action = QAction(text, self)
        action.triggered.connect(lambda: act())
        return action

    # Changes

    @property
    def _node(self) -> int:
        """The place in the tree of the node that is being worked on."""
        return self._tree.numbers.index(self._state.node)

    def _split(self) -> None:
        state = self._state
        x, y = (self._data.attributes[index].name for index in state.axes)
        drawing = state.drawing.with_split(state.node, x, y, state.region)
        self._do(_State(drawing, drawing.splits[-1].children[1], state.axes))

    def _make_leaf(self) -> None:
        self._do(self._state._replace(drawing=self.drawing.as_leaf(self._state.node)))

    def _ask_for_learner(self) -> None:
        first = self._tree.learner(self._node) or built_in("ZeroR", Classifier)
        editor = OptionsEditor(self, self._context, first, choosing=Family.CLASSIFIER)
        editor.accepted.connect(lambda: self._use_learner(cast(Classifier, editor.scheme())))
        editor.open()

    def _use_learner(self, classifier: Classifier) -> None:
        if problems := classifier.problems(self._data) or classifier.problems(self.plot.picture.table):
            self._notice.announce(problems[0].message, "warning")
        else:
            self._do(self._state._replace(drawing=self.drawing.with_learner(self._state.node, classifier)))

    def _work_on(self, node: int) -> None:
        if (number := self._tree.numbers[node]) != self._state.node:
            self._move(self._state._replace(node=number, region=()))

    def _follow_plot(self) -> None:
        picture = cast(RegionPicture, self.plot.picture)
        state = self._state._replace(axes=(picture.x, picture.y), region=picture.region)
        if state != self._state:
            self._move(state)

    def _move(self, state: _State) -> None:
        """Looking elsewhere is a step to undo only if the outlines change."""
        (self._show if state.region == self._state.region else self._do)(state)

    def _do(self, state: _State) -> None:
        self._earlier.append(self._state)
        self._undone.clear()
        self._show(state)

    def _go_back(self, source: list[_State], target: list[_State]) -> None:
        target.append(self._state)
        self._show(source.pop())

    # Showing

    def _show(self, state: _State) -> None:
        if state.drawing is not self._state.drawing:
            self._tree, self._node_rows = state.drawing.tree(self._data)
        self._state = state
        node = self._node
        picture = cast(RegionPicture, self.plot.picture)
        x, y = state.axes
        if picture.kept is not self._node_rows[node] or (picture.x, picture.y) != state.axes:
            picture = replace(cast(RegionPicture, picture.cleared()), x=x, y=y, kept=self._node_rows[node])
        self.plot.show_picture(picture := replace(picture, region=state.region))
        self.tree_page.show_tree(self._tree, node)
        fault = why_no_axis(self._data, x) or why_no_axis(self._data, y)
        self._submit.setEnabled(not fault and len(picture.selected) > 0)
        self._clear.setEnabled(bool(state.region))
        self._remove.setEnabled(bool(self._tree.children(node) or self._tree.learner(node)))
        self._undo.setEnabled(bool(self._earlier))
        self._redo.setEnabled(bool(self._undone))
        self._status.setText(fault or self._progress())

    def _progress(self) -> str:
        tree = self._tree
        text = f"Working on N{self._state.node}, with {counted(len(self._node_rows[self._node]), 'instance')}."
        if tree.children(self._node):
            text += " Submit would replace what is below it."
        if tree.is_regression or self.drawing.learners:
            return text
        right = tree.class_weights[tree.leaves()].max(axis=1).sum()
        return f"{text} The leaves get {amount(right)} of the {amount(tree.weights[0])} training instances right."
