"""AttributeSelectedClassifier: attributes are selected from the training data alone, and a classifier gets those."""

import math
from collections.abc import Iterable
from dataclasses import dataclass, replace

from core.algorithms.classifiers.meta.weighted_sample import sampled_by_weight, weights_differ
from core.algorithms.classifiers.trees.j48 import J48
from core.algorithms.filters.supervised.attribute.attribute_selection import evaluator_option, search_option
from core.algorithms.filters.unsupervised.attribute.remove import Remove
from core.compat.random import JavaRandom
from core.dataset.headers import matched
from core.dataset.ranges import range_text
from core.dataset.table import Dataset
from core.evaluation.selection import Selection, obstacles, reduced, select
from core.evaluation.selection_text import selection_text
from core.formats.arff_writer import header_text
from core.scheme.capabilities import ALL_BUT_STRINGS, Capabilities, Problem
from core.scheme.kinds.classifier import Classifier
from core.scheme.kinds.selection import Evaluator, Search
from core.scheme.kinds.wrapper import WrapperModel
from core.scheme.options import wrapped
from core.scheme.shapes.measures import Measures
from core.scheme.shapes.offering import shape_of
from core.support import progress
from core.support.arrays import Floats

_SELECTING_SHARE = 0.6  # of the progress bar


class AttributeSelectedClassifier(Classifier):
    """Selects attributes and then learns a classifier from just those, both from the training data alone.

    If you select attributes on all the data and then cross-validate, the selection has seen the classes of the test
    rows, and the score is too good. With many attributes it can be good even on pure noise. Here each fold selects
    afresh from its own training rows, so the score is honest.
    """

    full_name = "weka.classifiers.meta.AttributeSelectedClassifier"
    capabilities = Capabilities(classes=ALL_BUT_STRINGS, attribute_weights=True)

    evaluator: Evaluator = evaluator_option()
    search: Search = search_option()
    classifier: Classifier = wrapped(
        "-W", J48(), base=Classifier, common=True, help="The classifier that learns from the selected attributes."
    )

    def problems(self, data: Dataset) -> list[Problem]:
        """The classifier is checked against the class only, since any attribute that it cannot use may be left out."""
        if found := obstacles(self.evaluator, self.search, data):
            return found
        needs = Capabilities(classes=self.classifier.capabilities.classes, attribute_weights=True)
        return needs.problems(self.classifier.short_name(), data)

    def _learn(self, data: Dataset) -> "SelectedModel":
        selection, training = self.selected(data)
        with progress.stage(_SELECTING_SHARE, 1):
            return SelectedModel(data.header(), self.classifier.fit(training), selection)

    def selected(self, data: Dataset) -> tuple[Selection, Dataset]:
        """As in Weka, unequal weights reach the evaluator as a sample by weight."""
        sample = data
        if weights_differ(data):
            random = JavaRandom(1)
            random.fractions(10)
            sample = sampled_by_weight(data, random)
        with progress.stage(0, _SELECTING_SHARE):
            selection = select(self.evaluator, self.search, sample)
        return selection, _selected_columns(selection, data if self.classifier.capabilities.row_weights else sample)


@dataclass(frozen=True, eq=False, repr=False)
class SelectedModel(WrapperModel):
    selection: Selection

    def __str__(self) -> str:
        return (
            f"AttributeSelectedClassifier:\n\n{selection_text(self.selection)}\n\n"
            f"Header of reduced data:\n{header_text(self.inner.header)}\n\nClassifier Model\n{self.inner}"
        )

    def _shapes(self) -> Iterable[object]:
        inner = shape_of(self.inner, Measures) or Measures({})
        own = {"NumAttributesSelected": len(self.selection.attributes), "SelectionTime": math.nan, "Time": math.nan}
        return [*super()._shapes(), Measures(own | inner.figures)]

    def inner_data(self, data: Dataset) -> Dataset:
        return _selected_columns(self.selection, matched(self.header, data))

    def _distributions(self, data: Dataset) -> Floats:
        return self.inner.distributions(_selected_columns(self.selection, data))


def _selected_columns(selection: Selection, data: Dataset) -> Dataset:
    """Weka does this with Remove, which names the relation, and which keeps the order if nothing is removed."""
    if selection.transformation:
        data = selection.transformation.apply(data)
    assert data.class_index is not None
    kept = selection.attributes
    relation = f"{data.relation}-{Remove.full_name}-V-R{range_text([*kept, data.class_index], in_order=True)}"
    return replace(data if len(kept) == len(data.predictors) else reduced(kept, data), relation=relation)
