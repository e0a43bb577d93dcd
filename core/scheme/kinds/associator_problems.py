"""Why a table does not suit an associator, and the filter that would mend it."""

import numpy as np

from core.dataset.attribute import Kind
from core.dataset.ranges import range_text
from core.dataset.table import Dataset
from core.scheme.capabilities import Problem, Remedy
from core.scheme.kinds.filter import Filter
from core.scheme.registry import built_in
from core.support.errors import listed

_RANGES = 3  # Discretize's own 10 would leave most items below the lowest support
_CELLS_LOOKED_AT = 200_000  # the window asks this at every change


def problems_with(name: str, data: Dataset, most_labels: int | None) -> list[Problem]:
    """The class is an attribute like any other here."""
    found = []

    def refuse(what: str, at_fault: list[int], advice: str, remedy: Remedy) -> None:
        if at_fault:
            names = listed([data.attributes[index].name for index in at_fault])
            found.append(Problem(f"{name} cannot use {what}: {names}. {advice}", remedy, tuple(at_fault)))

    for kind in (Kind.NUMERIC, Kind.DATE):
        at_fault = [index for index, attribute in enumerate(data.attributes) if attribute.kind is kind]
        advice = "Turn them into ranges first, with the unsupervised Discretize filter."
        if _are_flags(data, at_fault):
            advice = "Their values are 0 and 1: make those labels, with NumericToNominal."
        refuse(f"{kind.value} attributes", at_fault, advice, Remedy.DISCRETIZE)
    strings = [index for index, attribute in enumerate(data.attributes) if attribute.kind is Kind.STRING]
    refuse("string attributes", strings, "Remove them, or use StringToNominal.", Remedy.REMOVE_ATTRIBUTES)
    if most_labels:
        wide = [
            index for index, each in enumerate(data.attributes) if each.is_nominal and len(each.labels) > most_labels
        ]
        advice = "Give each label a yes-or-no attribute with NominalToBinary -N, or choose Apriori."
        refuse("multi-valued nominal attributes", wide, advice, Remedy.SPLIT_LABELS)
    if not len(data):
        found.append(Problem(f"{name} needs at least one row."))
    return found


def mending_filter(problem: Problem, data: Dataset, most_labels: int | None) -> Filter | None:
    """A filter for just the attributes at fault."""

    indices = range_text(problem.attributes)
    if problem.remedy is Remedy.SPLIT_LABELS:
        return built_in(
            "unsupervised.attribute.NominalToBinary", Filter, attribute_indices=indices, binary_attributes_nominal=True
        )
    if problem.remedy is not Remedy.DISCRETIZE:
        return None
    if _are_flags(data, list(problem.attributes)):
        return built_in("NumericToNominal", Filter, attribute_indices=indices)
    has_class = data.class_index in problem.attributes
    return built_in(
        "unsupervised.attribute.Discretize",
        Filter,
        attribute_indices=indices,
        bins=most_labels or _RANGES,
        ignore_class=has_class,
    )


def _are_flags(data: Dataset, attributes: list[int]) -> bool:
    """Whether these columns seem to hold only 0 and 1, as baskets in a spreadsheet do."""
    if not attributes or not len(data):
        return False
    random = np.random.default_rng(0)
    if len(attributes) * len(data) <= _CELLS_LOOKED_AT:
        values = data.block(attributes)
    else:
        values = data.cells(random.choice(attributes, _CELLS_LOOKED_AT), random.choice(len(data), _CELLS_LOOKED_AT))
    return bool(((values == 0) | (values == 1) | np.isnan(values)).all())
