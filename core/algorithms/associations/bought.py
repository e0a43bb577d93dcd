"""Which label of an attribute means that a thing was bought, and whether a search takes the wrong one."""

from collections import Counter
from collections.abc import Iterable

from core.algorithms.associations.items import Items
from core.dataset.table import Dataset
from core.scheme.capabilities import Problem
from core.support.errors import did_you_mean, listed

_BOUGHT_WORDS = {"yes", "y", "true", "t", "1", "bought", "present"}


def bought_problems(data: Dataset, label: str) -> list[Problem]:
    labels = dict.fromkeys(each for attribute in data.attributes if attribute.is_nominal for each in attribute.labels)
    if not label or label in labels:
        return []
    return [Problem(f"boughtLabel is '{label}', but no attribute has that label.{did_you_mean(label, list(labels))}")]


def likely_bought(labels: Iterable[str]) -> str:
    """The commonest of these labels that is a word such as "yes", or nothing."""
    words = Counter(label for label in labels if label.lower() in _BOUGHT_WORDS)
    return max(words, key=words.__getitem__, default="")


def dropped_label(items: Items) -> tuple[str, str]:
    """A label such as "yes" that makes no item, and the attributes that lose it, in words. Empty if there is none."""
    used = {(item.attribute, item.label) for item in items.members}
    lost = [
        (attribute.name, label)
        for index, attribute in enumerate(items.data.attributes)
        if len(attribute.labels) <= 2
        for place, label in enumerate(attribute.labels)
        if (index, place) not in used
    ]
    word = likely_bought(label for _, label in lost)
    return word, listed([name for name, label in lost if label == word], 4) if word else ""
