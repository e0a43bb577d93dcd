"""WeightedInstancesHandlerWrapper: lets any classifier learn from weighted rows."""

from dataclasses import dataclass

from core.algorithms.classifiers.meta.weighted_sample import inner_problems, sampled_by_weight
from core.algorithms.classifiers.rules.zero_r import ZeroR
from core.compat.random import JavaRandom
from core.dataset.table import Dataset
from core.scheme.capabilities import ALL_BUT_STRINGS, Capabilities, Problem
from core.scheme.kinds.classifier import Classifier, Model
from core.scheme.kinds.wrapper import WrapperModel
from core.scheme.options import integer, switch, wrapped
from core.scheme.seeds import Seeded
from core.support.arrays import Floats


class WeightedInstancesHandlerWrapper(Classifier, Seeded):
    """Lets a classifier that cannot use row weights, such as OneR, learn from weighted rows.

    It draws a sample of the same size, with replacement, in which a row's chance follows its weight. If the classifier
    can use weights itself, or all the weights are 1, it gets the rows as they are.
    """

    full_name = "weka.classifiers.meta.WeightedInstancesHandlerWrapper"
    capabilities = Capabilities(classes=ALL_BUT_STRINGS)
    draws_rows_with_no_class = True

    force_resample_with_weights: bool = switch(
        "-force-resample-with-weights", common=True, help="Draw a sample even if the classifier does not need one."
    )
    seed: int = integer("-S", 1, help="Seeds the sample.")
    classifier: Classifier = wrapped("-W", ZeroR(), base=Classifier, common=True, help="The classifier that learns.")

    def problems(self, data: Dataset) -> list[Problem]:
        return super().problems(data) or inner_problems(self.classifier, data)

    def training_rows(self, data: Dataset) -> Dataset:
        is_needed = not self.classifier.capabilities.row_weights and (data.weights != 1).any()
        if len(data) and (is_needed or self.force_resample_with_weights):
            return sampled_by_weight(data, JavaRandom(self.seed))
        return data

    def _learn(self, data: Dataset) -> Model:
        training = self.training_rows(data)
        return WeightsWrapperModel(data.header(), self.classifier.fit(training), self, training is not data)


@dataclass(frozen=True, eq=False, repr=False)
class WeightsWrapperModel(WrapperModel):
    scheme: WeightedInstancesHandlerWrapper
    is_sampled: bool

    def _distributions(self, data: Dataset) -> Floats:
        return self.inner.distributions(data)

    def __str__(self) -> str:
        name = self.scheme.short_name()
        classifier = self.scheme.classifier
        return (
            f"{name}\n{'=' * len(name)}\n\n"
            f"Force resample with weights: {str(self.scheme.force_resample_with_weights).lower()}\n"
            f"Base classifier:\n- command-line: {classifier.command.rstrip()}\n"
            f"- handles instance weights: {str(classifier.capabilities.row_weights).lower()}\n\n{self.inner}"
        )
