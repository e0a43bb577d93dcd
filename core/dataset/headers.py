"""Whether a test set has the same columns as the training data."""

from core.dataset.attribute import Attribute
from core.dataset.table import Dataset
from core.errors import DataError, counted, listed


def differences(train: Dataset, test: Dataset) -> list[str]:
    """One sentence for each way in which the headers differ."""
    if train.attributes is test.attributes:
        return []
    train_names, test_names = ([attribute.name for attribute in data.attributes] for data in (train, test))
    if train_names == test_names:
        return list(filter(None, map(_difference, train.attributes, test.attributes)))
    found = []
    in_train, in_test = set(train_names), set(test_names)
    if absent := [name for name in train_names if name not in in_test]:
        found.append(f"The test set lacks {counted(len(absent), 'attribute')}: {listed(absent)}.")
    if extra := [name for name in test_names if name not in in_train]:
        found.append(f"The training data lacks {counted(len(extra), 'attribute')}: {listed(extra)}.")
    return found or ["The attributes come in a different order."]


def _difference(train: Attribute, test: Attribute) -> str | None:
    if train.kind is not test.kind:
        return f"'{train.name}' is {train.kind.value} in the training data but {test.kind.value} in the test set."
    if train.is_nominal and train.labels != test.labels:
        return (
            f"'{train.name}' has the labels {listed(train.labels, 6)} in the training data "
            f"but {listed(test.labels, 6)} in the test set."
        )
    return None


def matched(train: Dataset, test: Dataset) -> Dataset:
    """The test set with the training data's class. Raises DataError if their columns differ."""
    if found := differences(train, test):
        more = f" {counted(len(found) - 2, 'more attribute differs', 'more attributes differ')}." * (len(found) > 2)
        raise DataError(f"The test set does not fit the training data. {' '.join(found[:2])}{more}")
    return test if test.class_index == train.class_index else test.with_class(train.class_index)
