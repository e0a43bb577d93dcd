"""A run in the window keeps how its tree was grown. Nothing that it shows may differ for that."""

import numpy as np
import pytest

import core
from core.documents.text import document_text
from core.explain.classification import growth_of
from core.explain.tree.node import node_working
from core.results.classify import TrainingRequest


@pytest.mark.parametrize(
    ("line", "sample"),
    [
        ("J48", "labor"),
        ("J48 -U -A", "glass"),
        ("J48 -R -B", "vote"),
        ("REPTree", "cpu"),
        ("RandomTree", "labor"),
        ("RandomTree -N 3 -depth 4", "cpu"),
        ("Id3", "contact-lenses"),
        ("SimpleCart", "vote"),
    ],
)
def test_the_model_and_its_working_are_those_of_a_plain_run(line, sample):
    data = core.load(sample)
    request = TrainingRequest(core.classifier(line), data, core.TrainingSet())
    (result, growth), plain = request.run_keeping_growth(), request.run()
    assert type(result.model) is type(plain.model)
    assert str(result.model) == str(plain.model)
    assert np.array_equal(result.predictions.distributions, plain.predictions.distributions, equal_nan=True)
    again = growth_of(plain.tested)
    for node in range(min(len(growth.tree), 12)):
        kept = node_working(result.model.tree, growth, node)
        assert document_text(kept) == document_text(node_working(plain.model.tree, again, node))


@pytest.mark.parametrize("line", ["J48", "REPTree", "RandomTree"])
def test_the_model_keeps_the_history_of_its_columns(line):
    data = core.data_filter("Normalize").apply(core.load("iris"))
    result, _ = TrainingRequest(core.classifier(line), data, core.TrainingSet()).run_keeping_growth()
    assert result.model.header.history == data.history != ()


def test_a_scheme_without_a_tree_keeps_nothing():
    result, growth = TrainingRequest(core.classifier("OneR"), core.load("iris")).run_keeping_growth()
    assert growth is None
    assert "petal" in str(result.model)
