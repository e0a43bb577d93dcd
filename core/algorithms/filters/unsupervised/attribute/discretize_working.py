"""Where equal widths and equal frequencies put the cuts."""

import numpy as np

from core.algorithms.filters.bins_working import cuts_working
from core.algorithms.filters.unsupervised.attribute.discretize import Discretize, PKIDiscretize
from core.dataset.summary import known_values
from core.dataset.table import Dataset
from core.documents.blocks import Document, Equation, Paragraph
from core.documents.maths import Fraction, amount, figure, share
from core.explain.hooks import StepWorking, step_working
from core.support.arrays import Floats


@step_working.register
def _working(scheme: Discretize, data: Dataset) -> StepWorking:
    return cuts_working(scheme, data, _rule)


def _rule(scheme: Discretize, data: Dataset, index: int, cuts: Floats) -> Document:
    values, weights = known_values(data, index)
    weight = float(weights.sum())
    if values.min() == values.max():
        return [Paragraph("All its values are the same, so there is nowhere to cut.")]
    if not scheme.use_equal_frequency:
        least = amount(values.min()) if values.min() >= 0 else f"({amount(values.min())})"
        span = Fraction(f"{amount(values.max())} − {least}", str(scheme.bins))
        width = Equation("Width", Fraction("largest − smallest", "bins"), span, figure(np.ptp(values) / scheme.bins))
        remark = "The cuts are one width apart, starting from the smallest value."
        if scheme.find_num_bins:
            remark += f" findNumBins chose {len(cuts) + 1} ranges, and the last takes the rest."
        return [width, Paragraph(remark)]
    document: Document = []
    bins = scheme.bin_count(weight)
    if (desired := scheme.desired_weight_of_instances_per_interval) > 0:
        document.append(Equation("Rows for each range", "", "", amount(desired)))
    else:
        if isinstance(scheme, PKIDiscretize):
            document.append(Equation("Bins", "√rows, rounded down", f"⌊√{amount(weight)}⌋", str(bins)))
        aim = figure(weight / max(bins, 1))
        document.append(Equation("Rows for each range", Fraction("rows", "bins"), share(weight, bins), aim))
    remark = (
        "Each cut goes midway between two neighbouring values, where the range comes closest to its share of the rows "
        "that are left. Equal values are never parted, so the ranges can be uneven, or fewer than were asked for."
    )
    return [*document, Paragraph(remark)]
