"""Whether a test set has been through the steps of the training data. Nothing here looks at its rows."""

import re
from collections import Counter

from core.dataset.preparation import step_names
from core.dataset.table import Dataset
from core.scheme.kinds.filter import AppliedFilter, changes_columns
from core.support.errors import listed

_FILTER_NAME = re.compile(r"weka\.filters\.(?:[a-z]+\.)*[A-Z]\w*")
_KEEP_ATTRIBUTES = (".Normalize", ".Standardize", ".Center", ".ReplaceMissingValues", ".MathExpression")


def filters_named(data: Dataset) -> Counter[str]:
    """A filter leaves its name in that of the relation, which an ARFF file keeps."""
    return Counter(filter(changes_columns, _FILTER_NAME.findall(data.relation)))


def _short(full_names: Counter[str]) -> list[str]:
    return [name.rpartition(".")[2] for name in full_names]


def _recorded(data: Dataset) -> Counter[str]:
    return Counter(step.name for step in data.history)


def unseen_steps(train: Dataset, test: Dataset) -> list[str]:
    """The filters that changed only values, so that a raw test set fits, and that this one shows no sign of."""
    hidden = [step.name for step in train.history if isinstance(step, AppliedFilter) and step.changes_only_values]
    hidden += [
        name for name in filters_named(train) if name.endswith(_KEEP_ATTRIBUTES) and name not in _recorded(train)
    ]
    return _short(Counter(hidden) - (filters_named(test) | _recorded(test)))


def as_it_is_warning(train: Dataset, test: Dataset) -> str:
    """For a test set that is used as it is. Empty if nothing suggests that it needs a step."""
    if not (names := unseen_steps(train, test)):
        return ""
    return (
        f"The training data went through {listed(names)}, but the test set is used as it is. "
        "Unless it was filtered alike beforehand, its values are not comparable and the predictions are wrong."
    )


def steps_remark(train: Dataset, is_raw: bool) -> str:
    """Which is assumed. Empty if there are no steps."""
    if not (names := listed(step_names(train), 6)):
        return ""
    if is_raw:
        return f"The test set was put through the steps of the training data first: {names}."
    return f"The test set is used as it is, and is taken to have been through {names} already."


def unknown_steps_note(header: Dataset, raw: Dataset) -> str:
    """For a model of data that was filtered and saved before it was opened, so that the model lacks those steps."""
    start = header.history[0].header if header.history else header
    if not (names := _short(Counter(filters_named(start).keys() - filters_named(raw).keys()))):
        return ""
    return (
        f"The training file had been through {listed(sorted(names))} before it was opened, and the model does not know "
        "how. This file is taken to be filtered alike. If it is raw, learn from the raw training file, with those "
        "filters as steps or inside a FilteredClassifier."
    )


def filtered_already_note(header: Dataset, raw: Dataset) -> str:
    """For a file that is about to go through the steps, and seems to have done so once."""
    start = header.history[0].header if header.history else header
    seen = (filters_named(raw) | _recorded(raw)) - filters_named(start)
    if not (names := _short(seen & _recorded(header))):
        return ""
    return f"This file seems to have been through {listed(names)} already, and went through again. Use the raw file."
