"""RandomSubSpace: the average of models that each learnt from a random choice of the attributes."""

from collections.abc import Iterator

import numpy as np

from core.algorithms.classifiers.meta import bagging_options
from core.algorithms.classifiers.meta.ensemble import AveragedModel, fitted_members
from core.algorithms.classifiers.meta.filtered_classifier import FilteredClassifier
from core.algorithms.classifiers.meta.recoded_class import class_number
from core.algorithms.classifiers.meta.weighted_sample import data_seeded, inner_problems
from core.algorithms.classifiers.rules.zero_r import stand_in
from core.algorithms.classifiers.trees.rep_tree import REPTree
from core.algorithms.filters.unsupervised.attribute.remove import Remove
from core.compat.arithmetic import round_half_up
from core.dataset.table import Dataset
from core.scheme.capabilities import ALL_BUT_STRINGS, Capabilities, Problem
from core.scheme.kinds.classifier import Classifier, Model
from core.scheme.options import integer, real, wrapped
from core.scheme.seeds import Seeded


class RandomSubSpace(Classifier, Seeded):
    """Builds several models, each from its own random choice of the attributes, and averages their predictions.

    Every member gets all the rows. It works best when there are many attributes that say much the same. Unlike
    Bagging, it also makes the members of a steady classifier differ, such as IBk.

    After T. K. Ho (1998), "The random subspace method for constructing decision forests".
    """

    full_name = "weka.classifiers.meta.RandomSubSpace"
    capabilities = Capabilities(classes=ALL_BUT_STRINGS)
    is_seeded_by_row_text = True
    draws_rows_with_no_class = True

    sub_space_size: float = real(
        "-P", 0.5, least=0, common=True, help="The attributes for each member: below 1 their share, else their number."
    )
    seed: int = integer("-S", 1, help="Seeds the choice of attributes, and the members in place of their own seed.")
    num_execution_slots: int = bagging_options.num_execution_slots()
    num_iterations: int = integer("-I", 10, least=1, common=True, help="How many members to build.")
    classifier: Classifier = wrapped(
        "-W", REPTree(), base=Classifier, common=True, help="What learns from each choice of attributes."
    )

    def problems(self, data: Dataset) -> list[Problem]:
        return super().problems(data) or inner_problems(self.classifier, data)

    def _learn(self, data: Dataset) -> Model:
        if not data.predictors:
            return stand_in(self.short_name(), data)
        members = fitted_members(list(self._learners(data)), data)
        return AveragedModel(data.header(), tuple(each._replace(name=self.classifier.short_name()) for each in members))

    def _learners(self, data: Dataset) -> Iterator[Classifier]:
        """Each gets its attributes in the order in which they were drawn, and then the class."""
        random = data_seeded(data, self.seed)
        attributes = np.array(data.predictors)
        size = self.sub_space_size
        count = max(1, round_half_up(size * len(attributes) if size < 1 else size))
        for _ in range(self.num_iterations):
            seed = random.any_integer()
            attributes = random.shuffled(attributes)
            kept = ",".join([*(str(index + 1) for index in attributes[:count]), class_number(data)])
            keeping = Remove(invert_selection=True, attribute_indices=kept)
            yield FilteredClassifier(filter=keeping, seed=seed, classifier=self.classifier)
