"""HoeffdingTree: grow a tree in one pass over a stream of rows."""

import math
from enum import Enum

import numpy as np

from core.algorithms.classifiers.bayes.naive_bayes import NaiveBayes, fed_row_by_row
from core.algorithms.classifiers.bayes.running import running_predictions
from core.algorithms.classifiers.trees.hoeffding.candidates import Criterion
from core.algorithms.classifiers.trees.hoeffding.flattening import as_tree
from core.algorithms.classifiers.trees.hoeffding.growing import Node, Settings, grow
from core.algorithms.classifiers.trees.hoeffding.model import BayesLeaf, HoeffdingModel
from core.compat.arithmetic import total
from core.dataset.table import Dataset
from core.scheme.capabilities import ALL_BUT_STRINGS, NOMINAL, Capabilities
from core.scheme.kinds.classifier import Classifier, Model
from core.scheme.options import real, switch, word_choice
from core.support import progress


class Strategy(Enum):
    MAJORITY = "Majority class"
    BAYES = "Naive Bayes"
    ADAPTIVE = "Naive Bayes adaptive"


class HoeffdingTree(Classifier):
    """A decision tree for streams: it sees each row once, and splits a leaf once it is sure of the best test.

    A leaf only keeps counts and sums. Every gracePeriod rows it scores the attributes, and splits if the best leads the
    second best by more than the Hoeffding bound, which shrinks as rows come in. The new leaves learn from later rows
    alone, so the order of the rows matters. By default a leaf predicts with naive Bayes, unless its most frequent class
    has done better.

    It is made for many thousands of rows. On a small table it stays a single leaf, unless you lower gracePeriod and
    raise splitConfidence or hoeffdingTieThreshold.

    After G. Hulten, L. Spencer and P. Domingos (2001), "Mining time-changing data streams".
    """

    full_name = "weka.classifiers.trees.HoeffdingTree"
    capabilities = Capabilities(attributes=ALL_BUT_STRINGS, classes=NOMINAL)

    leaf_prediction_strategy: Strategy = word_choice(
        "-L",
        {"0": Strategy.MAJORITY, "1": Strategy.BAYES, "2": Strategy.ADAPTIVE},
        Strategy.ADAPTIVE,
        common=True,
        help="How a leaf predicts. An adaptive one tries both ways on each row before learning it, and takes the best.",
    )
    split_criterion: Criterion = word_choice(
        "-S", {"0": Criterion.GINI, "1": Criterion.GAIN}, Criterion.GAIN, help="How a test is scored."
    )
    split_confidence: float = real(
        "-E", 1e-7, least=0, most=1, common=True, help="The accepted risk of taking the wrong test. More splits sooner."
    )
    hoeffding_tie_threshold: float = real(
        "-H", 0.05, least=0, common=True, help="Once the bound is below this, the best test is taken even in a tie."
    )
    minimum_fraction_of_weight_info_gain: float = real(
        "-M", 0.01, least=0, help="With information gain, two branches must each get more than this share of the rows."
    )
    grace_period: float = real(
        "-G", 200, least=0, common=True, help="A leaf lets more than this many rows pass between attempts to split."
    )
    naive_bayes_prediction_threshold: float = real(
        "-N",
        0,
        least=0,
        help="Unless 0, a leaf uses naive Bayes only if more rows than this have come since its last attempt to split.",
    )
    print_leaf_models: bool = switch("-P", help="Print each leaf's naive Bayes model after the tree.")

    def _learn(self, data: Dataset) -> Model:
        header, data = data.header(), data.labelled()
        settings = Settings(
            self.split_criterion,
            self.minimum_fraction_of_weight_info_gain,
            self.grace_period,
            math.log(1 / self.split_confidence) if self.split_confidence else math.inf,
            self.hoeffding_tie_threshold,
        )
        with progress.stage(0, 0.6):
            root = grow(data, settings)
        tree, nodes = as_tree(header, root)
        leaves = {}
        for number, node in enumerate(nodes):
            if node and node.can_use_bayes and self.leaf_prediction_strategy is not Strategy.MAJORITY:
                with progress.stage(0.6 + 0.4 * number / len(nodes), 0.6 + 0.4 * (number + 1) / len(nodes)):
                    leaves[number] = self._bayes_leaf(node, data.take(node.rows))
        places = {child: place for node in nodes if node for place, child in enumerate(node.children.values())}
        births = np.array([places.get(node, 0) if node else -1 for node in nodes])
        return HoeffdingModel(header, tree, births, leaves, self.print_leaf_models)

    def _bayes_leaf(self, node: Node, rows: Dataset) -> BayesLeaf:
        records = None
        if self.leaf_prediction_strategy is Strategy.ADAPTIVE:
            guesses = node.majorities, running_predictions(rows)
            by_counts, by_bayes = (float(total(np.where(each == rows.classes, rows.weights, 0))) for each in guesses)
            records = by_counts, by_bayes
        threshold = self.naive_bayes_prediction_threshold
        is_ready = not threshold or node.unchecked_weight > threshold
        return BayesLeaf(fed_row_by_row(NaiveBayes(), rows), is_ready, records)
