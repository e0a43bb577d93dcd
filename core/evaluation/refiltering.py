"""Moving filters that were applied beforehand inside the evaluation, where each sees the training rows only."""

from collections.abc import Sequence

from core.dataset.headers import differences
from core.dataset.table import Dataset
from core.evaluation.modes import CrossValidation, Mode, PercentageSplit
from core.evaluation.steps import Step, has_class_of
from core.scheme.kinds.classifier import Classifier
from core.scheme.kinds.filter import Filter
from core.scheme.registry import built_in


def leaking_steps(steps: Sequence[Step], mode: Mode) -> Sequence[Step]:
    """The steps from the first that used the class of rows which this mode then holds out as unseen."""
    holds_out = isinstance(mode, CrossValidation | PercentageSplit)
    return next((steps[start:] for start, step in enumerate(steps) if holds_out and _leaks(step.filter)), ())


def _leaks(scheme: Filter | None) -> bool:
    # Taking a stratified part of the rows looks at the class, but builds nothing about it into them.
    return scheme is not None and scheme.is_supervised and scheme.short_name() != "StratifiedRemoveFolds"


def steps_not_applied_to(test: Dataset, steps: Sequence[Step]) -> Sequence[Step]:
    """The steps from the first that changed the training data's columns, and whose input the test set is like.

    A filter leaves its name in that of the relation, which tells whether the test file has been through it.
    """
    for start, step in enumerate(steps):
        if step.filter is None or not step.change:
            continue
        name = step.filter.full_name
        if ".instance." not in name and name not in test.relation and not differences(step.before, test):
            return steps[start:]
    return ()


def refiltered(classifier: Classifier, data: Dataset, steps: Sequence[Step]) -> tuple[Classifier, Dataset] | None:
    """A classifier that applies these last steps itself, and the data as it was before them.

    None if there are no steps, if one is an edit by hand, or if they made or changed the class.
    """
    filters = tuple(step.filter for step in steps if step.filter)
    if not steps or len(filters) < len(steps) or not has_class_of(data, steps[0].before):
        return None
    earlier = steps[0].before.with_class(data.class_attribute.name)
    if earlier.class_attribute != data.class_attribute:
        return None
    inner = filters[0] if len(filters) == 1 else built_in("MultiFilter", Filter, filters=filters)
    return with_filter_inside(inner, classifier), earlier


def with_filter_inside(scheme: Filter, classifier: Classifier) -> Classifier:
    return built_in("FilteredClassifier", Classifier, filter=scheme, classifier=classifier)
