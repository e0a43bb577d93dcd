"""Whether a test set has the columns of the training data, and putting them in the same order."""

from contextlib import suppress
from dataclasses import replace

import numpy as np

from core.compat.numbers import parse_number
from core.dataset.attribute import TRUTH_LABELS, Attribute, Kind, label_codes
from core.dataset.table import Column, Dataset
from core.support.arrays import Floats
from core.support.errors import DataError, counted, listed


def differences(train: Dataset, test: Dataset) -> list[str]:
    """One sentence for each difference that matching attributes and labels by name cannot overcome."""
    if train.attributes == test.attributes:
        return []
    test = _completed(train, test)
    in_train, in_test = ({attribute.name: attribute for attribute in data.attributes} for data in (train, test))
    found = []
    if absent := [name for name in in_train if name not in in_test]:
        found.append(f"The test set lacks {counted(len(absent), 'attribute')}: {listed(absent)}.")
    if extra := [name for name in in_test if name not in in_train]:
        found.append(f"The training data lacks {counted(len(extra), 'attribute')}: {listed(extra)}.")
    shared = (_difference(in_train[name], in_test[name]) for name in in_train if name in in_test)
    return [*found, *filter(None, shared)]


def lacks_class(train: Dataset, test: Dataset) -> bool:
    """Whether the test set has no column for the class. Its rows then count as unlabelled."""
    return train.class_index is not None and all(each.name != train.class_attribute.name for each in test.attributes)


def _completed(train: Dataset, test: Dataset) -> Dataset:
    """With the types of the training data where it can have them, and a blank class if it has none."""
    if train.class_index is not None and lacks_class(train, test):
        test = test.with_inserted(train.class_index, [(train.class_attribute, np.full(len(test), np.nan))])
    return _retyped(train, test)


def _retyped(train: Dataset, test: Dataset) -> Dataset:
    """A CSV file declares no types, so its columns take those of the training data where their values allow it."""
    changed: dict[int, Column] = {}
    if guessed := [(index, each) for index, each in enumerate(test.attributes) if each.is_guessed]:
        wanted = {attribute.name: attribute for attribute in train.attributes}
        for index, attribute in guessed:
            trained = wanted.get(attribute.name, attribute)
            if trained.kind is not attribute.kind and (column := _as_kind_of(trained, attribute, test.column(index))):
                changed[index] = column
            elif (labels := truth_labels(trained, attribute.labels)) != attribute.labels:
                changed[index] = replace(attribute, labels=labels), test.column(index)
    return test.with_replaced(changed, lambda index: [changed[index]]) if changed else test


def _as_kind_of(trained: Attribute, attribute: Attribute, values: Floats) -> Column | None:
    known = ~np.isnan(values)
    if not known.any():
        return trained, values
    if trained.is_numeric:
        return (trained, values) if is_truth_as_number(trained, attribute) else None
    if attribute.is_nominal:
        return replace(attribute, kind=trained.kind), values
    distinct, codes = np.unique(values[known], return_inverse=True)
    by_number = labels_by_number(trained) if attribute.kind is Kind.NUMERIC and trained.is_nominal else {}
    labels = tuple(by_number.get(value) or attribute.text(value, 15) for value in distinct.tolist())
    if trained.is_nominal and set(labels).isdisjoint(trained.labels):  # raw numbers, say, against discretized ones
        return None
    recoded = values.copy()
    recoded[known] = codes
    return Attribute(trained.name, trained.kind, labels), recoded


def truth_labels(trained: Attribute, labels: tuple[str, ...]) -> tuple[str, ...]:
    """Booleans get their spelling from the training data: TRUE, true or 1."""
    if labels != TRUTH_LABELS:
        return labels
    spelt = {label.capitalize(): label for label in trained.labels}
    spelt = spelt if {*spelt} != {"0", "1"} else dict(zip(TRUTH_LABELS, "01", strict=True))
    return tuple(label if label in trained.labels else spelt.get(label, label) for label in labels)


def is_truth_as_number(trained: Attribute, attribute: Attribute) -> bool:
    """Whether booleans stand where the training data has numbers. Their codes, 0 and 1, are then those numbers."""
    return trained.kind is Kind.NUMERIC and attribute.is_guessed and attribute.labels == TRUTH_LABELS


def labels_by_number(attribute: Attribute) -> dict[float, str]:
    """Those labels that read as numbers. A file may write 1.0 for the label 1, and pandas 1 for True."""
    found = dict(zip((0.0, 1.0), TRUTH_LABELS, strict=True)) if attribute.labels == TRUTH_LABELS else {}
    for label in attribute.labels:
        with suppress(ValueError):
            found.setdefault(parse_number(label), label)
    return found


def _difference(train: Attribute, test: Attribute) -> str | None:
    if train.is_numeric and test.stray_word:
        wanted = "a date" if train.kind is Kind.DATE else "a number"
        return f"'{train.name}' is {train.kind.value} in the training data, but {test.stray_word} is not {wanted}."
    if train.kind is not test.kind:
        return f"'{train.name}' is {train.kind.value} in the training data but {test.kind.value} in the test set."
    if _is_recoded(train, test) and (unknown := sorted(set(test.labels) - set(train.labels))):
        return (
            f"'{train.name}' has the labels {listed(train.labels, 6)} in the training data "
            f"but {listed(test.labels, 6)} in the test set."
            + (f" The training data lacks {listed(unknown)}." if max(len(train.labels), len(test.labels)) > 6 else "")
        )
    return None


def misfit(train: Dataset, test: Dataset) -> str:
    """Why the test set cannot be used, or nothing if it can."""
    if not (found := differences(train, test)):
        return ""
    more = f" {counted(len(found) - 2, 'more attribute differs', 'more attributes differ')}." if len(found) > 2 else ""
    return f"The test set does not fit the training data. {' '.join(found[:2])}{more}{_advice(train, test)}"


def _advice(train: Dataset, test: Dataset) -> str:
    if not all("StringToWordVector" in data.relation for data in (train, test)):
        return ""
    return (
        " The two were turned into word vectors apart, so each has its own words. "
        "Give both files as text to a FilteredClassifier, with StringToWordVector as its filter."
    )


def matching_note(train: Dataset, test: Dataset) -> str:
    """What has to be matched by name in a test set that fits, or nothing if its header is the same."""
    in_test = {attribute.name: attribute for attribute in _completed(train, test).attributes}
    matched_by_name = ["its attributes"] if list(in_test) != [attribute.name for attribute in train.attributes] else []
    if recoded := [each.name for each in train.attributes if _is_recoded(each, in_test[each.name])]:
        matched_by_name.append(f"the labels of {listed(recoded)}")
    what = ", and ".join(matched_by_name)
    notes = [f"The test set lists {what} in another order, so they are matched by name."] if what else []
    if lacks_class(train, test):
        notes.append(f"The test set has no column '{train.class_attribute.name}', so its rows count as unlabelled.")
    return " ".join(notes)


def matched(train: Dataset, test: Dataset) -> Dataset:
    """The test set with the training data's order of attributes and labels, and its class. Raises DataError."""
    if train.attributes != test.attributes:
        test = _rearranged(train, _completed(train, test))
    return test if test.class_index == train.class_index else test.with_class(train.class_index)


def _rearranged(train: Dataset, test: Dataset) -> Dataset:
    if fault := misfit(train, test):
        raise DataError(fault)
    if not matching_note(train, test):
        return test
    positions = {attribute.name: index for index, attribute in enumerate(test.attributes)}
    return test.with_columns(_aligned(each, test, positions[each.name]) for each in train.attributes)


def _is_recoded(train: Attribute, test: Attribute) -> bool:
    return train.is_nominal and train.labels != test.labels


def _aligned(wanted: Attribute, test: Dataset, index: int) -> tuple[Attribute, Floats]:
    attribute, values = test.attributes[index], test.column(index)
    if not _is_recoded(wanted, attribute):
        return attribute, values
    codes = np.array([*map(wanted.encode, attribute.labels), np.nan])
    return replace(attribute, labels=wanted.labels), codes[label_codes(values)]
