"""FilteredClassifier: a filter and a classifier that learn together, from the training data alone."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import cache, partial
from typing import Self, TypeVar

import numpy as np

from core.algorithms.classifiers.meta.class_column import class_hidden
from core.algorithms.classifiers.meta.inner_folds import command_of
from core.algorithms.classifiers.meta.weighted_sample import data_seeded, sampled_by_weight, weights_differ
from core.algorithms.classifiers.trees.j48 import J48
from core.algorithms.filters.supervised.attribute.discretize import Discretize
from core.compat.random import JavaRandom
from core.dataset.attribute import Attribute
from core.dataset.headers import matched
from core.dataset.table import Dataset
from core.formats.arff_writer import header_text
from core.scheme.capabilities import ALL_BUT_STRINGS, Capabilities, Problem
from core.scheme.kinds.classifier import Classifier
from core.scheme.kinds.filter import Filter, FittedFilter, after_filter
from core.scheme.kinds.wrapper import WrapperModel
from core.scheme.options import integer, nested, switch, wrapped
from core.scheme.seeds import Seeded, with_seed
from core.support import progress
from core.support.arrays import Floats
from core.support.errors import DataError

_Step = TypeVar("_Step", Filter, Classifier)
_FILTER_SHARE = 0.4  # of the progress bar


class FilteredClassifier(Classifier, Seeded):
    """Passes the data through a filter and then to a classifier, with both learning from the training data alone.

    Many filters learn something: where to cut a number into ranges, say, or which words to keep. If you apply one
    to all the data and then cross-validate, it has already seen the rows that each fold is tested on. A supervised
    filter has even seen their classes, so part of the answer is built into the attributes and the score is too good.

    Here the filter learns afresh inside each fold, from that fold's training rows. The test rows are converted with
    what it learnt, and have no say in it. That is just how new cases would be treated, so the score is honest.

    It also lets you use a raw test file. Filtering two files separately gives them different ranges or words, and
    then they no longer fit each other. Load the unfiltered training data, supply the unfiltered test file, and both
    are converted alike.

    Filters that sample or balance rows change the training rows only. To use several filters, choose MultiFilter.
    """

    full_name = "weka.classifiers.meta.FilteredClassifier"
    capabilities = Capabilities(classes=ALL_BUT_STRINGS, attribute_weights=True)

    filter: Filter = nested("-F", Discretize(), base=Filter, common=True, help="The filter that the data goes through.")
    do_not_check_for_modified_class_attribute: bool = switch(
        "-doNotCheckForModifiedClassAttribute", help="Let the filter rename the class attribute or its labels."
    )
    seed: int = integer("-S", 1, help="Seeds any shuffling or sampling inside, in place of the filter's own seed.")
    classifier: Classifier = wrapped(
        "-W", J48(), base=Classifier, common=True, help="The classifier that learns from the filtered data."
    )

    def problems(self, data: Dataset) -> list[Problem]:
        """What the classifier will be given is not known until the filter has run, so it is not checked here."""
        return super().problems(data) or self.filter.problems(data)

    def _learn(self, data: Dataset) -> "FilteredModel":
        used, fitted, training = self.prepared_for(data)
        with progress.stage(_FILTER_SHARE, 1), after_filter(self.filter):
            return FilteredModel(data.header(), used.classifier.fit(training), used, fitted)

    def prepared_for(self, data: Dataset) -> tuple[Self, FittedFilter, Dataset]:
        """This scheme with the seeds that it really uses, its filter, and what its classifier is to learn from."""
        random = cache(partial(data_seeded, data, self.seed))  # slow on wide data, and seldom needed
        with progress.stage(0, _FILTER_SHARE):
            used_filter, training = _prepared(self.filter, self.filter.heeds_row_weights, data, random)
            fitted, filtered = used_filter.fit_and_apply(training)
            used_filter = used_filter.settled(training)
        self._check_class(data.class_attribute, filtered)
        classifier, training = _prepared(self.classifier, self.classifier.capabilities.row_weights, filtered, random)
        return replace(self, filter=used_filter, classifier=classifier.settled(training)), fitted, training

    def _check_class(self, before: Attribute, filtered: Dataset) -> None:
        after = None if filtered.class_index is None else filtered.class_attribute
        if after is not None and (after.kind, len(after.labels)) == (before.kind, len(before.labels)):
            is_same = (after.name, after.labels) == (before.name, before.labels)
            if is_same or self.do_not_check_for_modified_class_attribute:
                return
        raise DataError(
            f"The filter {self.filter.short_name()} removes or changes the class, '{before.name}', so predictions "
            "could not be compared with it. Leave the class out of the attributes that the filter works on."
        )


@dataclass(frozen=True, eq=False, repr=False)
class FilteredModel(WrapperModel):
    scheme: FilteredClassifier
    """With the seeds that were really used."""
    fitted: FittedFilter

    def __str__(self) -> str:
        return (
            f"{self.scheme.short_name()} using {command_of(self.scheme.classifier, self.inner)} "
            f"on data filtered through {self.scheme.filter.command}\n\n"
            f"Filtered Header\n{header_text(self.inner.header)}\n\nClassifier Model\n{self.inner}"
        )

    def inner_data(self, data: Dataset) -> Dataset:
        return self.fitted.apply(class_hidden(matched(self.header, data)))

    def _distributions(self, data: Dataset) -> Floats:
        data = class_hidden(data)
        with progress.stage(0, _FILTER_SHARE):
            filtered = self.fitted.apply(data)
        with progress.stage(_FILTER_SHARE, 1):
            answers = self.inner.distributions(filtered)
        if len(filtered) == len(data):
            return answers
        # A row that the filter removes gets no answer.
        result = np.full((len(data), data.class_count), 0.0 if data.class_attribute.is_nominal else np.nan)
        result[self.fitted.surviving_rows(data)] = answers
        return result


def _prepared(
    step: _Step, heeds_weights: bool, data: Dataset, random: Callable[[], JavaRandom]
) -> tuple[_Step, Dataset]:
    """The filter or classifier with its seed, and the data that it is to learn from."""
    if not heeds_weights and weights_differ(data):
        data = sampled_by_weight(data, random())
    return (with_seed(step, random().any_integer()) if isinstance(step, Seeded) else step), data
