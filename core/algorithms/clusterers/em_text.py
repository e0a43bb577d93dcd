"""A mixture as EM prints it."""

from collections.abc import Sequence
from functools import partial

import numpy as np

from core.algorithms.clusterers.k_means_text import name_width, table_line
from core.algorithms.clusterers.mixture import Mixture
from core.compat.arithmetic import total, totals
from core.compat.numbers import rounded
from core.compat.widths import number_width
from core.dataset.attribute import Attribute
from core.support.arrays import Floats


def mixture_table(attributes: Sequence[Attribute], mixture: Mixture) -> str:
    count = len(mixture.priors)
    margin = name_width(attributes, label_indent=2)
    width = max(_width(mixture, index) for index in range(len(attributes)))
    line = partial(table_line, margin, width)

    def figures(label: str, values: Floats) -> str:
        return line(f"  {label}", (rounded(each, 4) for each in values), 1)

    lines = [
        "Cluster".rjust(margin + width + 1),
        line("Attribute", map(str, range(count))),
        line("", (f"({rounded(prior, 2)})" for prior in mixture.priors)),
        "=" * (margin + (width + 1) * count + 1),
    ]
    for index, attribute in enumerate(attributes):
        lines.append(attribute.name)
        if (counts := mixture.counts.get(index)) is not None:
            lines += [*map(figures, attribute.labels, counts), figures("[total]", totals(counts.T))]
        else:
            lines += [figures("mean", mixture.means[index]), figures("std. dev.", mixture.deviations[index]), ""]
    return "\n".join(lines) + "\n"


def _width(mixture: Mixture, index: int) -> int:
    if (counts := mixture.counts.get(index)) is not None:
        return max(len(rounded(each, 4)) for each in [*counts.ravel(), *totals(counts.T)])
    return max(map(number_width, np.maximum(np.abs(mixture.means[index]), mixture.deviations[index])))


def mixture_list(attributes: Sequence[Attribute], mixture: Mixture) -> str:
    """One cluster below another, for displayModelInOldFormat."""
    lines = []
    for cluster, prior in enumerate(mixture.priors):
        lines += ["", f"Cluster: {cluster} Prior probability: {rounded(prior, 4)}", ""]
        for index, attribute in enumerate(attributes):
            lines.append(f"Attribute: {attribute.name}")
            if (counts := mixture.counts.get(index)) is not None:
                texts = "".join(f" {rounded(each, 2)}" for each in counts[:, cluster])
                lines.append(f"Discrete Estimator. Counts = {texts}  (Total = {rounded(total(counts[:, cluster]), 2)})")
            else:
                mean, deviation = (rounded(each[index, cluster], 4) for each in (mixture.means, mixture.deviations))
                lines.append(f"Normal Distribution. Mean = {mean} StdDev = {deviation}")
    return "\n".join(lines) + "\n"
