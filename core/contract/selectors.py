"""The checks of the contract suite that are for attribute evaluators and searches."""

import numpy as np

from core.dataset.attribute import Attribute, Kind
from core.dataset.table import Dataset
from core.evaluation.selection import fitting_search, select
from core.evaluation.selection_text import selection_text
from core.scheme.kinds.selection import Evaluator, Search, SubsetScorer, positions
from core.scheme.registry import built_in
from core.support.arrays import Floats


def outcome(scheme: Evaluator, data: Dataset) -> tuple[str, Floats]:
    selection = select(scheme, fitting_search(scheme), data)
    return selection_text(selection), np.array(selection.attributes, dtype=np.float64)


def scores_a_move_as_the_subset_that_it_makes(scheme: Evaluator) -> None:
    if isinstance(scorer := scheme.fit(_planted()), SubsetScorer):
        expected = [scorer.merit(positions(subset)) for subset in ([2], [0], [0, 2, 3])]
        assert np.allclose(scorer.merits_after(positions([0, 2]), positions([0, 2, 3])), expected)


def finds_the_telling_attribute(scheme: Search) -> None:
    evaluator = (
        built_in("CfsSubsetEval", Evaluator, locally_predictive=False)
        if scheme.needs_subsets
        else built_in("InfoGainAttributeEval", Evaluator)
    )
    selected = select(evaluator, scheme, _planted()).attributes
    assert selected[0] == 2
    assert 1 not in selected, "the class was selected"


def _planted() -> Dataset:
    """Made-up noise, but that the third attribute is a copy of the second, which is the class."""
    columns = np.random.default_rng(1).integers(0, 2, (5, 40)).astype(np.float64)
    columns[2] = columns[1]
    attributes = [Attribute(f"attribute{number}", Kind.NOMINAL, ("no", "yes")) for number in range(5)]
    return Dataset.from_columns("contract", attributes, columns).with_class(1)
