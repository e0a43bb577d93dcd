"""The table of centroids that k-means prints."""

import math
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import partial

import numpy as np

from core.compat.arithmetic import total
from core.compat.numbers import java_double, rounded
from core.compat.widths import number_width
from core.dataset.attribute import Attribute
from core.dataset.centres import Members
from core.support.arrays import Floats, Ints


@dataclass(frozen=True, eq=False)
class Profile:
    """The sizes, centroids and spreads of some clusters. Each array has a column for each cluster."""

    sizes: Floats
    centres: Floats
    deviations: Floats | None
    label_weights: dict[int, Floats]
    """By attribute. Like the deviations, they are only kept if they are to be shown."""

    @staticmethod
    def of(members: Members, clusters: Ints, medians: bool, in_detail: bool) -> "Profile":
        count = int(clusters.max()) + 1
        nominal = [index for index, each in enumerate(members.attributes) if each.is_nominal and in_detail]
        return Profile(
            members.sizes(clusters, count),
            members.centres(clusters, count, medians),
            members.deviations(clusters, count) if in_detail else None,
            {index: members.label_weights(index, clusters, count) for index in nominal},
        )


def name_width(attributes: Sequence[Attribute], label_indent: int) -> int:
    """The width of the first column, which holds the names of attributes and their labels."""
    labels = [len(label) + label_indent for each in attributes for label in each.labels]
    return 2 + max(9, *(len(each.name) for each in attributes), *labels)


def table_line(margin: int, width: int, label: str, cells: Iterable[str], indent: int = 0) -> str:
    return label.ljust(margin + indent) + "".join(cell.rjust(width + 1) for cell in cells)


def centroid_table(attributes: Sequence[Attribute], whole: Profile, parts: Profile) -> str:
    count = len(parts.sizes)
    margin = name_width(attributes, label_indent=1)
    width = _cell_width(attributes, whole, parts)
    line = partial(table_line, margin, width)

    lines = [
        "Cluster#".rjust(margin + 2 * width + 2),
        line("Attribute", ["Full Data", *map(str, range(count))]),
        line("", map(_size_text, [*whole.sizes, *parts.sizes])),
        "=" * (margin + (width + 1) * (count + 1)),
    ]
    for index, attribute in enumerate(attributes):
        centres = [*whole.centres[index], *parts.centres[index]]
        lines.append(line(attribute.name, ("missing" if math.isnan(x) else attribute.text(x, 4) for x in centres)))
        if whole.deviations is None or parts.deviations is None:
            continue
        if attribute.is_nominal:
            weights = np.hstack([whole.label_weights[index], parts.label_weights[index]])
            sizes = list(map(total, weights.T))
            labels = [*attribute.labels, *(["missing"] if weights[-1, 0] > 0 else [])]
            for code, label in enumerate(labels):
                lines.append(line(f"  {label}", map(_share_text, weights[code], sizes), 1))
        else:
            spreads = zip(centres, [*whole.deviations[index], *parts.deviations[index]], strict=True)
            lines.append(line("", ("--" if math.isnan(mean) else f"+/-{rounded(each, 4)}" for mean, each in spreads)))
        lines.append("")
    return "\n".join(lines) + "\n"


def _cell_width(attributes: Sequence[Attribute], whole: Profile, parts: Profile) -> int:
    width = max(
        len(attribute.text(0 if math.isnan(value) and attribute.labels else value))
        if attribute.is_nominal
        else number_width(value)
        for attribute, centres in zip(attributes, parts.centres.tolist(), strict=True)
        for value in centres
    )
    for weights in whole.label_weights.values():
        length = len(java_double(weights[:-1].max(initial=0)))
        width = length + 1 if length + 6 > width else width  # it can shrink, as in Weka
    width = max(width, *(len(_size_text(size)) for size in parts.sizes))
    width += 3 * (whole.deviations is not None and any(each.is_numeric for each in attributes))
    return 10 if width < 9 else width


def _size_text(size: float) -> str:
    return f"({java_double(size)})"


def _share_text(weight: float, size: float) -> str:
    return f"{java_double(weight)} ({int(weight / size * 100) if size else 0:3}%)"
