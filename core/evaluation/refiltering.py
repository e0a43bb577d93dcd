"""Moving filters that were applied beforehand inside the evaluation, where each sees the training rows only."""

from collections.abc import Sequence

from core.classifiers.base import Classifier
from core.classifiers.meta.filtered_classifier import FilteredClassifier
from core.dataset.headers import differences
from core.dataset.table import Dataset
from core.evaluation.modes import CrossValidation, Mode, PercentageSplit
from core.filters.multi_filter import MultiFilter
from core.filters.steps import Step, has_class_of


def leaking_steps(steps: Sequence[Step], mode: Mode) -> Sequence[Step]:
    """The steps from the first that used the class of rows which this mode then holds out as unseen."""
    holds_out = isinstance(mode, CrossValidation | PercentageSplit)
    return next((steps[start:] for start, step in enumerate(steps) if holds_out and step.filter.is_supervised), ())


def steps_to_fit(steps: Sequence[Step], test: Dataset) -> Sequence[Step]:
    """The last steps, as few as will do, whose data the test set fitted before they were applied."""
    starts = reversed(range(len(steps)))
    return next((steps[start:] for start in starts if not differences(steps[start].before, test)), ())


def refiltered(classifier: Classifier, data: Dataset, steps: Sequence[Step]) -> tuple[Classifier, Dataset] | None:
    """A classifier that applies these last steps itself, and the data as it was before them.

    None if there are no steps, or if they made or changed the class: the earlier data then has nothing to predict.
    """
    if not steps or not has_class_of(data, steps[0].before):
        return None
    earlier = steps[0].before.with_class(data.class_attribute.name)
    if earlier.class_attribute != data.class_attribute:
        return None
    filters = tuple(step.filter for step in steps)
    inner = filters[0] if len(filters) == 1 else MultiFilter(filters=filters)
    return FilteredClassifier(filter=inner, classifier=classifier), earlier
