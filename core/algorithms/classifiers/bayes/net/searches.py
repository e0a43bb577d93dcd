"""Searches for a network's arrows. Each goes by a score that is a sum over the nodes."""

from abc import ABC, abstractmethod
from typing import Self

import numpy as np

from core.algorithms.classifiers.bayes.net.climbing import climb
from core.algorithms.classifiers.bayes.net.graphs import complete_markov_blanket
from core.algorithms.classifiers.bayes.net.scores import Score, Scorer
from core.algorithms.classifiers.bayes.net.tables import Cases, Structure
from core.compat.random import JavaRandom
from core.scheme.base import Scheme
from core.scheme.options import integer, switch, word_choice
from core.support import progress
from core.support.arrays import Floats
from core.support.errors import DataError

_MOST_PAIRED = 3_000


class NetworkSearch(Scheme, ABC):
    markov_blanket_classifier: bool = switch(
        "-mbc", help="After the search, link to the class every attribute that would otherwise have no say in it."
    )
    score_type: Score = word_choice(
        "-S",
        {score.value: score for score in Score},
        Score.BAYES,
        common=True,
        help="How a network is judged. ENTROPY is the fit alone, which every arrow improves. AIC charges for the size "
        "of the tables, and MDL charges more. BAYES and BDeu are the probability of the data, under two priors.",
    )

    def structure(self, cases: Cases) -> Structure:
        found = self._search(Scorer(cases, self.score_type))
        if self.markov_blanket_classifier:
            complete_markov_blanket(found, cases)
        return found

    @abstractmethod
    def _search(self, scorer: Scorer) -> Structure: ...

    def _check_pairs(self, cases: Cases) -> None:
        if len(cases.sizes) > _MOST_PAIRED:
            raise DataError(
                f"{self.short_name()} scores every pair of attributes, and takes {_MOST_PAIRED:,} at most. There are "
                f"{len(cases.sizes):,}. Select attributes first, or choose K2."
            )


def _start(cases: Cases, as_naive_bayes: bool) -> Structure:
    target = cases.class_node
    return [[target] if as_naive_bayes and node != target else [] for node in range(len(cases.sizes))]


def _max_nr_of_parents() -> int:
    return integer("-P", 100_000, least=0, common=True, help="The most parents of a node. The class counts as one.")


def _init_as_naive_bayes() -> bool:
    return switch("-N", True, help="Start with an arrow from the class to each attribute, and not with no arrows.")


class K2(NetworkSearch):
    """Takes the attributes in order, and gives each the earlier ones as parents for as long as that raises its score.

    The class comes first. Arrows only run from earlier to later attributes, so the order of the columns matters. With
    maxNrOfParents at 1 there is no room beside the class, and the network is naive Bayes.

    After G. F. Cooper and E. Herskovits (1992), "A Bayesian method for the induction of probabilistic networks from
    data".
    """

    full_name = "weka.classifiers.bayes.net.search.local.K2"

    max_nr_of_parents: int = _max_nr_of_parents()
    init_as_naive_bayes: bool = _init_as_naive_bayes()
    random_order: bool = switch("-R", help="Shuffle the attributes first. Pukeko shuffles them the same way each time.")

    @classmethod
    def as_chosen(cls) -> Self:
        return cls(max_nr_of_parents=1)

    def _search(self, scorer: Scorer) -> Structure:
        cases = scorer.cases
        structure = _start(cases, self.init_as_naive_bayes)
        order = [cases.class_node, *cases.data.predictors]
        if self.random_order:
            fixed = int(self.init_as_naive_bayes)  # the class cannot have parents if it is a parent of all
            order[fixed:] = JavaRandom(1).shuffled(np.array(order[fixed:], dtype=np.intp)).tolist()
        for place, node in enumerate(order):
            parents = structure[node]
            while len(parents) < min(self.max_nr_of_parents, place):
                candidates = [each for each in order[:place] if each not in parents]
                scores = scorer.with_each(node, parents, candidates)
                if not scores.max() > scorer.of(node, parents):
                    break
                parents.append(candidates[scores.argmax()])
            progress.report((place / len(order)) ** 2)
        return structure


class TAN(NetworkSearch):
    """Tree-augmented naive Bayes: each attribute has the class as a parent, and at most one other attribute.

    Every pair of attributes is scored by how much one gains from having the other as a parent. The best pairs are then
    joined into a tree that spans all the attributes.

    After N. Friedman, D. Geiger and M. Goldszmidt (1997), "Bayesian network classifiers".
    """

    full_name = "weka.classifiers.bayes.net.search.local.TAN"

    def _search(self, scorer: Scorer) -> Structure:
        self._check_pairs(scorer.cases)
        structure = _start(scorer.cases, as_naive_bayes=True)
        nodes = scorer.cases.data.predictors
        if len(nodes) < 2:
            return structure
        gains = np.empty((len(nodes), len(nodes)))
        for place, node in enumerate(nodes):
            others = nodes[:place] + nodes[place + 1 :]
            scores = scorer.with_each(node, structure[node], others)
            gains[place] = np.insert(scores - scorer.of(node, structure[node]), place, -np.inf)
            progress.report(place / len(nodes))
        for first, second in _spanning_tree(gains):
            # As in Weka, an arrow runs against the way that it was scored, unless the child has one already.
            parent, child = (first, second) if len(structure[nodes[second]]) == 1 else (second, first)
            structure[nodes[child]].append(nodes[parent])
        return structure


def _spanning_tree(gains: Floats) -> list[tuple[int, int]]:
    """Prim's method: from the best pair on, take the best that has just one end in the tree, the first of equals."""
    size = len(gains)
    np.fill_diagonal(gains, np.nan)  # which sorts last
    pairs = np.argsort(-gains.ravel(), kind="stable")
    ranks = pairs.argsort().reshape(size, size)
    ranks = np.minimum(ranks, ranks.T)
    newest = int(pairs[0]) // size
    is_outside = np.ones(size, dtype=bool)
    best_ranks = ranks[newest]
    links = []
    for _ in range(size - 1):
        is_outside[newest] = False
        best_ranks = np.where(is_outside, np.minimum(best_ranks, ranks[newest]), ranks.size)
        newest = int(best_ranks.argmin())
        links.append(divmod(int(pairs[best_ranks[newest]]), size))
    return links


class HillClimber(NetworkSearch):
    """Adds or deletes the arrow that raises the score most, again and again, until none does.

    Unlike K2 it is not bound to the order of the attributes. The class is a node like any other: it can lose children
    and take parents.
    """

    full_name = "weka.classifiers.bayes.net.search.local.HillClimber"

    use_arc_reversal: bool = switch("-R", help="Also try turning an arrow round.")
    init_as_naive_bayes: bool = _init_as_naive_bayes()
    max_nr_of_parents: int = _max_nr_of_parents()

    @classmethod
    def as_chosen(cls) -> Self:
        return cls(max_nr_of_parents=1)

    def _search(self, scorer: Scorer) -> Structure:
        self._check_pairs(scorer.cases)
        structure = _start(scorer.cases, self.init_as_naive_bayes)
        climb(structure, scorer, self.max_nr_of_parents, self.use_arc_reversal)
        return structure
