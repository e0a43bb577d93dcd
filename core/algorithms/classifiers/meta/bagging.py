"""Bagging: the average of models that each learnt from a random sample of the rows."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import partial

import numpy as np

from core.algorithms.classifiers.meta import bagging_options as options
from core.algorithms.classifiers.meta.ensemble import AveragedModel, averaged, built_members, members_text
from core.algorithms.classifiers.meta.weighted_sample import AliasSampler, unweighted
from core.algorithms.classifiers.trees.rep_tree import REPTree
from core.compat.arithmetic import totals
from core.compat.random import JavaRandom, signed
from core.dataset.table import Dataset
from core.evaluation.metrics import Metrics
from core.evaluation.predictions import Predictions
from core.evaluation.statistics_text import summary_text
from core.scheme.capabilities import ALL_BUT_STRINGS, Capabilities, Problem
from core.scheme.kinds.classifier import Classifier, Member, prior
from core.scheme.options import integer, switch, wrapped
from core.scheme.seeds import Seeded, with_seed
from core.scheme.shapes.measures import Measures
from core.support import progress
from core.support.arrays import Ints
from core.support.errors import DataError, counted


class Bagging(Classifier, Seeded):
    """Builds several models, each from its own random sample of the rows, and averages their predictions.

    A sample, or bag, is drawn with replacement: it has some rows twice or more, and lacks about 37% of them. So the
    members differ, and their average is steadier than any one. That helps a learner which is easily swayed, such as a
    tree, and does little for a steady one, such as NaiveBayes.

    With calcOutOfBag, each row is also tested on the members that never saw it, which estimates the error for free.

    After L. Breiman (1996), "Bagging predictors".
    """

    full_name = "weka.classifiers.meta.Bagging"
    capabilities = Capabilities(classes=ALL_BUT_STRINGS, attribute_weights=True, needs_rows=True)
    draws_rows_with_no_class = True

    bag_size_percent: int = options.bag_size_percent()
    calc_out_of_bag: bool = options.calc_out_of_bag()
    store_out_of_bag_predictions: bool = options.store_out_of_bag_predictions()
    output_out_of_bag_complexity_statistics: bool = options.output_out_of_bag_complexity_statistics()
    represent_copies_using_weights: bool = switch(
        "-represent-copies-using-weights", help="A row that is drawn three times goes in once, with weight 3."
    )
    print_classifiers: bool = options.print_classifiers()
    seed: int = integer("-S", 1, help="Seeds the bags, and the members in place of their own seed.")
    num_execution_slots: int = options.num_execution_slots()
    num_iterations: int = options.num_iterations(10)
    classifier: Classifier = wrapped("-W", REPTree(), base=Classifier, common=True, help="What learns from each bag.")

    def conflict(self) -> str | None:
        if self.represent_copies_using_weights and not self.classifier.capabilities.row_weights:
            return f"{self.classifier.short_name()} cannot use row weights. Turn representCopiesUsingWeights off."
        return None

    def problems(self, data: Dataset) -> list[Problem]:
        """The weights go into the drawing, so the members need not know about them."""
        return super().problems(data) or self.classifier.problems(unweighted(data))

    def _learn(self, data: Dataset) -> "BaggedModel":
        count = self.num_iterations
        seeds = JavaRandom(self.seed)
        tasks = ((with_seed(self.classifier, seeds.any_integer()), bag) for bag in self._bags(data))
        learn = partial(_member, data, self.represent_copies_using_weights)
        building = 0.8 if self.calc_out_of_bag else 1
        with progress.stage(0, building):
            members = built_members(learn, tasks, count, data)
        with progress.stage(building, 1):
            estimate = self._out_of_bag(members, data) if self.calc_out_of_bag else ("", -1.0)
        return BaggedModel(data.header(), members, self.classifier, self.print_classifiers, *estimate)

    def _bags(self, data: Dataset) -> Iterator[Ints]:
        sampler = AliasSampler(data.weights)
        size = int(len(data) * (self.bag_size_percent / 100))
        if not size:
            rows = counted(len(data), "row")
            raise DataError(f"A bag of {self.bag_size_percent}% of {rows} would be empty. Raise bagSizePercent (-P).")
        return (sampler.draw(size, JavaRandom(signed(self.seed + number))) for number in range(self.num_iterations))

    def _out_of_bag(self, members: Sequence[Member], data: Dataset) -> tuple[str, float]:
        """The summary of the estimate, and its error."""
        left_out = (np.flatnonzero(np.bincount(bag, minlength=len(data)) == 0) for bag in self._bags(data))
        answers = (
            (rows, member.model.distributions(data.take(rows))) for member, rows in zip(members, left_out, strict=True)
        )
        average = averaged(data, answers)
        rows = np.flatnonzero(totals(average) > 0 if data.class_attribute.is_nominal else ~np.isnan(average[:, 0]))
        predictions = Predictions(data, rows, np.zeros_like(rows), average[rows], prior(data)[np.newaxis])
        metrics = Metrics(predictions)
        error = metrics.percent(metrics.incorrect) / 100 if metrics.is_nominal else metrics.mean_absolute_error
        return summary_text(metrics, self.output_out_of_bag_complexity_statistics), error


def _member(data: Dataset, counts_copies: bool, task: tuple[Classifier, Ints]) -> Member:
    learner, rows = task
    weights = np.ones(len(rows))
    if counts_copies:
        counts = np.bincount(rows)
        rows = counts.nonzero()[0]
        weights = counts[rows].astype(np.float64)
    bag = replace(data.take(rows), weights=weights)
    # The learner has accepted all the data. A bag can fall short only by having no row with a class.
    with np.errstate(invalid="ignore", over="ignore"):  # as in `fit`
        model = learner.fit(bag) if data.has_missing[data.class_index] else learner._learn(bag)
    return Member(model, learner.short_name())


@dataclass(frozen=True, eq=False, repr=False)
class BaggedModel(AveragedModel):
    learner: Classifier
    prints_members: bool
    out_of_bag: str
    """The summary of the estimate, if that was asked for."""
    out_of_bag_error: float = -1.0

    def _shapes(self) -> Iterable[object]:
        return [*super()._shapes(), Measures({"OutOfBagError": self.out_of_bag_error})]

    def __str__(self) -> str:
        text = f"Bagging with {len(self.voters)} iterations and base learner\n\n{self.learner.command}"
        if self.prints_members:
            text += members_text(self.voters)
        return text + (f"\n\n*** Out-of-bag estimates ***\n\n{self.out_of_bag}" if self.out_of_bag else "")
