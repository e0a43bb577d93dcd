"""RandomCommittee: the average of models that differ only in their seed."""

from core.algorithms.classifiers.meta import bagging_options
from core.algorithms.classifiers.meta.ensemble import AveragedModel, fitted_members
from core.algorithms.classifiers.meta.weighted_sample import as_learnt_by, data_seeded, inner_problems
from core.algorithms.classifiers.trees.random_tree import RandomTree
from core.dataset.table import Dataset
from core.scheme.capabilities import ALL_BUT_STRINGS, Capabilities, Problem
from core.scheme.kinds.classifier import Classifier, Model
from core.scheme.options import integer, wrapped
from core.scheme.seeds import Seeded, with_seed


class RandomCommittee(Classifier, Seeded):
    """Builds several models from all the rows, each with another seed, and averages their predictions.

    Only chance makes the members differ, so the classifier must be one that draws random numbers, such as RandomTree,
    MultilayerPerceptron or RandomizableFilteredClassifier. Bagging gives each member other rows instead, and so works
    with any classifier.
    """

    full_name = "weka.classifiers.meta.RandomCommittee"
    capabilities = Capabilities(classes=ALL_BUT_STRINGS)
    is_seeded_by_row_text = True
    draws_rows_with_no_class = True

    seed: int = integer("-S", 1, help="Seeds the members, in place of their own seed.")
    num_execution_slots: int = bagging_options.num_execution_slots()
    num_iterations: int = integer("-I", 10, least=1, common=True, help="How many members to build.")
    classifier: Classifier = wrapped(
        "-W", RandomTree(), base=Classifier, common=True, help="What learns with each seed."
    )

    def conflict(self) -> str | None:
        if isinstance(self.classifier, Seeded):
            return None
        return (
            f"RandomCommittee cannot seed {self.classifier.short_name()}, so all its members would be the same. "
            "Choose a randomizable classifier, such as RandomTree or REPTree, or use Bagging."
        )

    def problems(self, data: Dataset) -> list[Problem]:
        return super().problems(data) or inner_problems(self.classifier, data)

    def _learn(self, data: Dataset) -> Model:
        random = data_seeded(data, self.seed)
        training = as_learnt_by(self.classifier, data, lambda: random)
        learners = [with_seed(self.classifier, random.any_integer()) for _ in range(self.num_iterations)]
        return AveragedModel(data.header(), fitted_members(learners, training))
