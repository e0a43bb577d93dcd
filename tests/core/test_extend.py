"""The kinds of scheme that docs/packages.md names but does not show, written against `core.extend` alone."""

from dataclasses import replace

import numpy as np
import pytest

import core
from core import extend
from core.contract import checks_for
from tests.support import table


class Pairs(extend.Associator):
    """Says how often the first labels of the first two attributes go together."""

    full_name = "weka.associations.Pairs"

    def _learn(self, data):
        first, second = (data.column(index) == 0 for index in (0, 1))
        items = [(f"{each.name}={each.labels[0]}",) for each in data.attributes[:2]]
        return extend.Associations.of(
            "A pair", len(data), [(*items, first.sum(), second.sum(), (first & second).sum())]
        )


class LabelCounts(extend.AttributeScorer):
    text = "Counts labels\n"

    def __init__(self, data):
        self.data = data

    def merits(self):
        return np.array([float(len(each.labels)) for each in self.data.attributes])


class LabelCountEval(extend.Evaluator):
    """Prefers attributes with many labels."""

    full_name = "weka.attributeSelection.LabelCountEval"
    capabilities = extend.Capabilities(classes=frozenset({extend.Kind.NOMINAL}))

    def _learn(self, data):
        return LabelCounts(data)


class BestSingle(extend.Search):
    """Takes the one attribute that is best alone."""

    full_name = "weka.attributeSelection.BestSingle"

    def run(self, scorer, data):
        return extend.Found("Best single\n", (max(data.predictors, key=lambda each: scorer.merit(np.array([each]))),))


class Cubic(extend.Distance):
    """Adds up cubes."""

    full_name = "weka.core.Cubic"

    def add(self, sums, differences):
        return sums + abs(differences) ** 3


class Commas(extend.Tokenizer):
    """Splits at commas."""

    full_name = "weka.core.tokenizers.Commas"

    def tokens(self, text):
        return text.split(",")


class Initials(extend.Stemmer):
    """Keeps the first letter."""

    full_name = "weka.core.stemmers.Initials"

    def stems(self, words):
        return [word[:1] for word in words]


class NoZ(extend.StopwordsHandler):
    """Stops one letter."""

    full_name = "weka.core.stopwords.NoZ"

    def words(self):
        return {"z"}


def test_an_associator():
    found = core.associate(Pairs(), core.load("weather.nominal"))
    assert "A pair" in core.report(found)
    assert found.rules.column("Confidence").tolist() == [0.4]
    assert "Confidence" in core.working(found)


def test_an_evaluator_and_a_search():
    lenses = core.load("contact-lenses")
    assert core.select_attributes(LabelCountEval(), "Ranker -N 1", lenses).selected == ["age"]
    assert core.select_attributes("CfsSubsetEval", BestSingle(), lenses).selected == ["tear-prod-rate"]


@pytest.mark.parametrize(
    ("scheme", "check"), [(each, check) for each in (LabelCountEval, BestSingle, Cubic) for check in checks_for(each)]
)
def test_they_keep_the_contract(scheme, check):
    check(scheme())


def test_a_distance():
    data = table("x numeric; y numeric; class {a,b}", ["3,3,a", "4,0,b"])
    search = type(core.classifier("IBk").nearest_neighbour_search_algorithm)

    def nearest(distance):
        scheme = replace(core.classifier("IBk"), nearest_neighbour_search_algorithm=search(distance_function=distance))
        return scheme.fit(data).classify(0, 0)

    assert nearest(Cubic(dont_normalize=True)) == "a"  # 54 against 64, where squares give 18 against 16


def test_the_parts_of_a_word_vector():
    parts = {"tokenizer": Commas(), "stemmer": Initials(), "stopwords_handler": NoZ()}
    words = replace(core.data_filter("StringToWordVector"), **parts).apply(table("text string", ["'an ox,zoo,be'"]))
    assert [attribute.name for attribute in words.attributes] == ["a", "b"]
