"""Making a table fit the training data whatever it holds: what cannot be matched by name becomes missing."""

from abc import ABC, abstractmethod
from dataclasses import dataclass, replace

import numpy as np

from core.dataset.attribute import Attribute, Kind, label_codes
from core.dataset.table import Column, Dataset
from core.support.errors import listed

_TITLE = "Model attributes"
_ROOM = 12  # in the report, beside the longest name


@dataclass(frozen=True)
class NameMapping:
    ignores_case: bool
    trims: bool
    is_reported: bool

    def apply(self, train: Dataset, test: Dataset) -> Dataset:
        """The test rows, with the attributes and the class of the training data."""
        if train.attributes != test.attributes:
            pairs = zip(train.attributes, self.sources(train, test), strict=True)
            test = test.with_columns(_mapped(wanted, test, source) for wanted, source in pairs)
        return test.with_class(train.class_index)

    def sources(self, train: Dataset, test: Dataset) -> list[int | None]:
        """For each training attribute, the position of its namesake in the test set, which may be of another type.

        Of several, it is the first of another type, or else the last, as in Weka. But one that is just alike wins.
        """
        namesakes: dict[str, list[int]] = {}
        for index, attribute in enumerate(test.attributes):
            namesakes.setdefault(self._key(attribute), []).append(index)

        def source(wanted: Attribute) -> int | None:
            found = namesakes.get(self._key(wanted), [])
            alike = [index for index in found if test.attributes[index] == wanted]
            unfit = [index for index in found if test.attributes[index].kind is not wanted.kind]
            return next(iter(alike or unfit or reversed(found)), None)

        return [source(wanted) for wanted in train.attributes]

    def _key(self, attribute: Attribute) -> str:
        name = attribute.name.strip() if self.trims else attribute.name
        return name.lower() if self.ignores_case else name

    def notes(self, train: Dataset, test: Dataset) -> tuple[str, ...]:
        """What is lost on the way."""
        lost: list[str] = []
        strange: list[str] = []
        for wanted, source in zip(train.attributes, self.sources(train, test), strict=True):
            if source is None or (found := test.attributes[source]).kind is not wanted.kind:
                lost.append(wanted.name)
            elif wanted.is_nominal and not set(found.labels) <= set(wanted.labels):
                strange.append(wanted.name)
        notes = [f"The test set has nothing of the same name and type for {listed(lost)}."] if lost else []
        notes += [f"The test set has labels that the model does not know in {listed(strange)}."] if strange else []
        return (f"{' '.join(notes)} Those values count as missing.",) if notes else ()

    def report(self, train: Dataset, test: Dataset) -> str:
        """Weka's table of where each attribute comes from, unless it is not wanted."""
        if not self.is_reported:
            return ""
        width = max(len(_TITLE), _ROOM + max(len(each.name) for each in train.attributes))
        lines = [f"{_TITLE:{width}}\t    Incoming attributes", f"{'-' * width}\t    {'-' * len(_TITLE)}"]
        for wanted, source in zip(train.attributes, self.sources(train, test), strict=True):
            if source is None:
                origin = "- missing (no match)"
            elif (found := test.attributes[source]).kind is wanted.kind:
                origin = f"{source + 1} {_described(found)}"
            else:
                origin = f"{source + 1} missing (type mis-match)"
            lines.append(f"{_described(wanted):{width}}\t--> {origin}")
        return "Attribute mappings:\n\n" + "".join(f"{line}\n" for line in lines)

    def announcement(self, train: Dataset, test: Dataset) -> str:
        """What Weka's command line prints as it meets a new layout."""
        warnings = (
            f"[InputMappedClassifier] Warning: incoming nominal attribute {found.name} does not have the same number "
            f"of values as model attribute {wanted.name}\n"
            for wanted, source in zip(train.attributes, self.sources(train, test), strict=True)
            if source is not None
            and wanted.is_nominal
            and (found := test.attributes[source]).is_nominal
            and len(found.labels) != len(wanted.labels)
        )
        return "".join(warnings) + (f"{self.report(train, test)}\n" if self.is_reported else "")


class MapsByName(ABC):
    """Marks a classifier, or a model, that takes any test set."""

    @property
    @abstractmethod
    def mapping(self) -> NameMapping: ...


def _mapped(wanted: Attribute, test: Dataset, source: int | None) -> Column:
    if source is None or (found := test.attributes[source]).kind is not wanted.kind:
        return wanted, np.full(len(test), np.nan)
    if not wanted.is_nominal:
        return replace(wanted, labels=found.labels), test.column(source)  # strings bring their own texts
    codes = {label: code for code, label in enumerate(wanted.labels)}
    recoded = np.array([*(codes.get(label, np.nan) for label in found.labels), np.nan])
    return wanted, recoded[label_codes(test.column(source))]


def _described(attribute: Attribute) -> str:
    return f"({(Kind.NUMERIC if attribute.is_numeric else attribute.kind).value}) {attribute.name}"
