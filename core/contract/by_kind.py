"""The checks for clusterers, associators, attribute evaluators, searches and generators."""

import pickle
import re
from dataclasses import replace

import numpy as np

from core.contract.examples import baskets, binary_table, variations
from core.dataset.attribute import Attribute
from core.dataset.table import Dataset
from core.evaluation.selection import fitting_search, select
from core.evaluation.selection_text import selection_text
from core.formats.opening import read_content
from core.formats.reading import ImportSettings
from core.scheme.kinds.associator import Associator
from core.scheme.kinds.clusterer import NOISE, Clusterer, Clustering
from core.scheme.kinds.generator import Generator
from core.scheme.kinds.selection import Evaluator, Search, SubsetScorer, positions
from core.scheme.registry import built_in
from core.scheme.shapes.association_rules import COUNT_COLUMNS
from core.support.arrays import Floats


def clustering_outcome(model: Clustering, data: Dataset) -> tuple[object, Floats]:
    """Its text, but for any timing, and its clusters."""
    return re.sub(r"Elapsed time.*", "", str(model)), model.clusters(data).astype(np.float64)


def gives_each_row_a_cluster_or_none(scheme: Clusterer) -> None:
    data = _two_clusters()
    model = scheme.fit(data)
    for rows in (data, data.header(), data.with_rows([[None, None], [1e9, -1e9]])):
        clusters = model.clusters(rows)
        assert clusters.shape == (len(rows),)
        assert ((clusters >= NOISE) & (clusters < model.count)).all()


def takes_the_class_for_an_ordinary_attribute(scheme: Clusterer) -> None:
    data = _two_clusters()
    first, second = (clustering_outcome(scheme.fit(each), data)[0] for each in (data, data.with_class(-1)))
    assert first == second


def _two_clusters() -> Dataset:
    values = np.random.default_rng(1).random((2, 16)) + np.arange(16) % 2 * 10
    return Dataset.from_columns("heaps", [Attribute("x"), Attribute("y")], values)


def counts_its_rules_rightly(scheme: Associator) -> None:
    data = baskets()
    rules = scheme.fit(data).rules

    def holding(side: str, line: int) -> np.ndarray:
        text = rules.attributes[rules.index_of(side)].text(rules.column(side)[line])
        items = [item.split("=") for item in text.split(", ")]
        return np.asarray(np.all([data.column(name) == (label == "yes") for name, label in items], axis=0))

    assert len(rules), "no rule was found"
    for line in range(len(rules)):
        left, right = holding("Premise", line), holding("Consequence", line)
        assert [rules.column(name)[line] for name in COUNT_COLUMNS] == [left.sum(), right.sum(), (left & right).sum()]


def ignores_row_order_and_the_class(scheme: Associator) -> None:
    data = baskets()
    assert scheme.fit(data.take(np.arange(len(data))[::-1]).with_class(0)).text == scheme.fit(data).text


def selection_outcome(scheme: Evaluator, data: Dataset) -> tuple[str, Floats]:
    selection = select(scheme, fitting_search(scheme), data)
    return selection_text(selection), np.array(selection.attributes, dtype=np.float64)


def scores_a_move_as_the_subset_that_it_makes(scheme: Evaluator) -> None:
    if isinstance(scorer := scheme.fit(_class_copy_table()), SubsetScorer):
        expected = [scorer.merit(positions(subset)) for subset in ([2], [0], [0, 2, 3])]
        assert np.allclose(scorer.merits_after(positions([0, 2]), positions([0, 2, 3])), expected)


def finds_the_telling_attribute(scheme: Search) -> None:
    evaluator = built_in("InfoGainAttributeEval", Evaluator)
    if scheme.needs_subsets:
        evaluator = built_in("CfsSubsetEval", Evaluator, locally_predictive=False)
    selected = select(evaluator, scheme, _class_copy_table()).attributes
    assert selected[0] == 2
    assert 1 not in selected, "the class was selected"


def _class_copy_table() -> Dataset:
    """Random noise, except that the third attribute is a copy of the second, which is the class."""
    columns = np.random.default_rng(1).integers(0, 2, (5, 40))
    columns[2] = columns[1]
    return binary_table(columns).with_class(1)


def follows_its_seed(scheme: Generator) -> None:
    """A generator travels to the window's worker, and gives the same data there."""
    generated = scheme.generate()
    assert pickle.loads(pickle.dumps(scheme)).generate().text() == generated.text()
    other = replace(scheme, seed=scheme.seed + 1).generate()
    assert other.data.columns.data != generated.data.columns.data, "the seed changes nothing"


def writes_a_file_that_opens_with_each_option(scheme: Generator) -> None:
    for each in (scheme, *variations(scheme)):
        generated = each.generate()
        data, read = generated.data, read_content(generated.text().encode(), "made.arff", ImportSettings()).data
        everything = range(len(data.attributes))
        assert (read.relation, read.attributes) == (data.relation, data.attributes), each.command
        assert np.allclose(read.block(everything), data.block(everything), rtol=0, atol=1e-6, equal_nan=True)


FOR_GENERATORS = (follows_its_seed, writes_a_file_that_opens_with_each_option)
FOR_CLUSTERERS = (gives_each_row_a_cluster_or_none, takes_the_class_for_an_ordinary_attribute)
FOR_ASSOCIATORS = (counts_its_rules_rightly, ignores_row_order_and_the_class)
