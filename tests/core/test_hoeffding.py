"""HoeffdingTree. Its figures are in tests/recorded/bayes."""

import numpy as np
import pytest

import core
from core.documents.text import document_text
from core.explain.prediction import case_working
from core.explain.tree.node import node_working
from core.scheme.shapes.offering import shape_of
from core.scheme.shapes.tree import Tree
from core.support import progress
from tests.core.test_working import assert_sums_hold
from tests.support import squeezed, table

# Made up. The root splits after three rows, when it has met neither red nor white.
COLOURS = table("colour {red,green,blue,white}; class {p,q}", ["green,p", "blue,q", "blue,q", "white,p"]).with_class(-1)


def colour_tree(options="-L 0"):
    return core.classifier(f"HoeffdingTree -G 4 -H 10 {options}").fit(COLOURS)


def test_each_branch_has_the_counts_of_its_own_label():
    assert str(colour_tree("-L 1")).splitlines()[1:] == [
        "colour = green: p (2.000) NB1",
        "colour = blue: q (3.000) NB2",
        "colour = white: p (2.000)",
    ]


@pytest.mark.parametrize(
    ("colour", "shares", "words"),
    [
        ("green", [2 / 3, 1 / 3], "Its leaf predicts by class counts"),
        ("red", [2 / 5, 3 / 5], "No training row had this label here"),
        (None, [2 / 5, 3 / 5], "The case lacks colour"),
    ],
)
def test_a_case_gets_the_counts_of_the_last_node_that_it_reaches(colour, shares, words):
    model = colour_tree()
    assert model.distributions(model.case([colour]))[0] == pytest.approx(shares)
    text = squeezed(document_text(case_working(model, None, [colour])))
    assert words in text
    assert f"p 2 {shares[0]:.4f}" in text


def test_the_working_of_an_adaptive_leaf_gives_its_record_and_its_factors():
    model = core.classifier("HoeffdingTree").fit(core.load("iris"))
    document = case_working(model, None, [5.9, 3, 4.8, 1.8])
    assert "Its leaf predicts by naive Bayes" in document_text(document)
    assert "and the majority class 49" in squeezed(document_text(document))
    assert assert_sums_hold(document) > 2


def test_every_node_of_the_drawn_tree_can_be_explained():
    tree = shape_of(colour_tree(), Tree)
    assert [tree.class_name(node) for node in tree.leaves()] == ["q", "p", "q", "p"]
    assert all(node_working(tree, None, node) for node in range(len(tree)))


def test_with_no_rows_every_class_is_as_likely():
    model = core.classifier("HoeffdingTree").fit(COLOURS.header())
    assert str(model) == "No model built yet!"
    assert np.array_equal(model.distributions(COLOURS), np.full((4, 2), 0.5))


def test_infinite_and_huge_values_do_not_stop_it():
    rows = ["Infinity,1e200,1,p", "2,-1e200,9,q", "-Infinity,3,2,p", "4,1e200,8,q"] * 3
    data = table("a numeric; b numeric; c numeric; class {p,q}", rows).with_class(-1)
    assert str(core.classifier("HoeffdingTree -L 0 -G 10 -H 10").fit(data)).startswith("\nc <= 2.455: p")


def test_it_reports_progress():
    seen = []
    with progress.watched(lambda fraction, _: seen.append(fraction)):
        core.classifier("HoeffdingTree -G 50 -E 0.01 -H 0.2").fit(core.load("diabetes"))
    assert min(seen) == 0
    assert 0.9 < max(seen) <= 1
