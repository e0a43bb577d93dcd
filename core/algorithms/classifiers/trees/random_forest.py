"""RandomForest: Bagging of random trees."""

from dataclasses import dataclass, replace
from typing import Any

import numpy as np

from core.algorithms.classifiers.meta import bagging_options as options
from core.algorithms.classifiers.meta.bagging import BaggedModel, Bagging
from core.algorithms.classifiers.trees import grown_tree, random_tree
from core.algorithms.classifiers.trees.grown_tree import TreeGrower
from core.algorithms.classifiers.trees.random_tree import RandomTree, RandomTreeModel
from core.compat.arithmetic import ratio
from core.compat.numbers import aligned
from core.compat.sorting import weka_order
from core.dataset.table import Dataset
from core.scheme.kinds.classifier import Classifier, Model
from core.scheme.options import integer, switch
from core.support.arrays import tally


class RandomForest(TreeGrower):
    """Averages many random trees, each grown from its own random sample of the rows.

    It is Bagging of RandomTree. Chance comes in twice: in the rows that a tree gets, and in the few attributes that
    it may choose from at each node. Each tree overfits in its own way, and the average cancels much of that. More
    trees take longer, but do not overfit more.

    calcOutOfBag estimates the error from the rows that each tree never saw. computeAttributeImportance lists the mean
    gain of the tests on each attribute; it favours attributes with many values.

    After L. Breiman (2001), "Random Forests".
    """

    full_name = "weka.classifiers.trees.RandomForest"
    is_seeded_by_row_text = True
    draws_rows_with_no_class = True

    bag_size_percent: int = options.bag_size_percent()
    calc_out_of_bag: bool = options.calc_out_of_bag()
    store_out_of_bag_predictions: bool = options.store_out_of_bag_predictions()
    output_out_of_bag_complexity_statistics: bool = options.output_out_of_bag_complexity_statistics()
    print_classifiers: bool = options.print_classifiers()
    compute_attribute_importance: bool = switch(
        "-attribute-importance", common=True, help="List the attributes by the mean gain of the tests on them."
    )
    num_iterations: int = options.num_iterations(100)
    num_execution_slots: int = options.num_execution_slots()
    num_features: int = random_tree.attribute_count("numFeatures")
    min_num: float = random_tree.min_num()
    min_variance_prop: float = grown_tree.min_variance_prop()
    seed: int = integer("-S", 1, common=True, help="Seeds the bags and the drawing of attributes.")
    max_depth: int = random_tree.max_depth()
    num_folds: int = random_tree.num_folds()
    allow_unclassified_instances: bool = random_tree.allow_unclassified_instances()
    break_ties_randomly: bool = random_tree.break_ties_randomly()

    def conflict(self) -> str | None:
        return self._tree().conflict()

    def _learn(self, data: Dataset) -> Model:
        bagging = Bagging(**self._shared(Bagging), classifier=self._tree(), represent_copies_using_weights=True)
        bagged = bagging._learn(data)
        parts = bagged.header, bagged.voters, bagged.learner, bagged.prints_members, bagged.out_of_bag
        return ForestModel(*parts, bagged.out_of_bag_error, self.compute_attribute_importance)

    def _tree(self) -> RandomTree:
        tree = RandomTree(**self._shared(RandomTree))
        return replace(tree, k_value=self.num_features, do_not_check_capabilities=True)

    def _shared(self, other: type[Classifier]) -> dict[str, Any]:
        """The values of the options that the other scheme has too."""
        return {option.field: vars(self)[option.field] for option in other.options() if option.field in vars(self)}


@dataclass(frozen=True, eq=False, repr=False)
class ForestModel(BaggedModel):
    prints_importance: bool = False

    def __str__(self) -> str:
        return f"RandomForest\n\n{super().__str__()}{self._importance() if self.prints_importance else ''}"

    def _importance(self) -> str:
        header = self.header
        decimals = self.learner.num_decimal_places
        gains, counts = np.zeros((2, len(header.attributes)))
        for member in self.voters:
            if isinstance(tree := member.model, RandomTreeModel):
                gains += tally(tree.tested, tree.gains, len(gains))
                counts += np.bincount(tree.tested, minlength=len(gains))
        means = ratio(gains, counts, 0)
        lines = "".join(
            f"{aligned(means[index], 10, decimals)} ({aligned(counts[index], 6, 0)})  {header.attributes[index].name}\n"
            for index in weka_order(means)[::-1]
            if index != header.class_index
        )
        title = "Attribute importance based on average impurity decrease (and number of nodes using that attribute)"
        return f"\n\n{title}\n\n{lines}"
