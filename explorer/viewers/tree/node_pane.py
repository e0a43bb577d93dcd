"""The working at the chosen node, beside a tree."""

from functools import partial

from core.documents.blocks import Document
from core.evaluation.classification import Evaluation
from core.explain.classification import growth_of
from core.explain.concepts import concept_working
from core.explain.tree.growth import Growth, RepeatableGrowth
from core.explain.tree.node import EVERY_CANDIDATE, node_working
from core.scheme.shapes.concept_tree import ConceptTree
from core.scheme.shapes.tree import Tree
from core.support.errors import shortened
from explorer.state.context import Context
from explorer.viewers.document import ChosenDocument


class NodePane(ChosenDocument):
    """Unless its growth was kept from the run, the tree is grown again, once, when the first node is asked for."""

    def __init__(self, context: Context, tree: Tree, evaluation: Evaluation | None) -> None:
        super().__init__(context, "Work out in full")
        self._context, self._tree, self._evaluation = context, tree, evaluation
        self._growth = context.workspace.growths.of(evaluation) if evaluation else None
        self._node: int | None = None
        self._is_ready = evaluation is None or self._growth is not None

    def show_node(self, node: int) -> None:
        if node == self._node:
            return
        is_first, self._node = self._node is None, node
        if self._is_ready:
            self._work_out()
        elif is_first:
            self.view.say("Growing the tree again, to see how it was chosen...")
            self._context.jobs.start(
                growth_of, self._evaluation, on_success=self._grown, on_failure=self._failed, owner=self
            )

    def _failed(self, message: str) -> None:
        self._node = None  # so that the next click tries again
        self.view.say(message)

    def _grown(self, growth: Growth | None) -> None:
        assert self._evaluation is not None
        self._context.workspace.growths.keep(self._evaluation, growth)
        self._growth, self._is_ready = growth, True
        self._work_out()

    def _work_out(self) -> None:
        assert self._node is not None
        if isinstance(self._tree, ConceptTree):
            self.offer({}, partial(_concept_working, self._tree, self._node))
            return
        header, has_tests = self._tree.header, isinstance(self._growth, RepeatableGrowth)
        names = {index: shortened(header.attributes[index].name) for index in header.predictors}
        choices = {None: "The main attributes", EVERY_CANDIDATE: "Every candidate"} | names
        if self._growth:
            place = " and ".join(self._tree.conditions(self._node))
            where = f"where {place}" if place else "at the root"
            task = f"A decision tree is grown from this data. Which test, if any, is best {where}?"
            self.view.offer_exercise(self._growth.data, task)
        self.offer(choices if has_tests else {}, partial(node_working, self._tree, self._growth, self._node))


def _concept_working(tree: ConceptTree, node: int, _attribute: int | None) -> Document:
    return concept_working(tree, node)
