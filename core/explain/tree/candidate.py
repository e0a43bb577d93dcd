"""The working behind one attribute's score at a node of a tree."""

import math
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from core.compat.arithmetic import EPSILON, ratio
from core.compat.information import entropy, entropy_of
from core.dataset.attribute import Attribute
from core.dataset.table import Dataset
from core.documents.blocks import Document, Equation, Figure, Heading, Paragraph, Table, row_marks
from core.documents.maths import LOG2, Fraction, Rich, amount, figure, joined, share
from core.explain.impurity import entropy_equation, entropy_terms
from core.explain.tree.growth import Candidate, Cuts, Eligibility
from core.figures.charts import Chart, Series, Style
from core.figures.colours import NO_CLASS, class_colour
from core.scheme.shapes.branching import Fork, Level, Splits
from core.scheme.shapes.tree import condition_text
from core.support.arrays import Floats, cross_tally
from core.support.errors import counted, shortened

_MOST_LISTED_CUTS = 14
_MOST_LISTED_BRANCHES = 20
_MOST_CLASS_COLUMNS = 7


@dataclass(frozen=True, eq=False)
class Partition:
    """How a candidate test partitions the rows of a node."""

    rows: Dataset
    candidate: Candidate

    @property
    def attribute(self) -> Attribute:
        return self.rows.attributes[self.candidate.attribute]

    @property
    def is_scored(self) -> bool:
        return not math.isnan(self.candidate.gain)

    @cached_property
    def counts(self) -> Floats:
        """A line for each branch and a column for each class. Rows that lack the value are left out."""
        rows = self.rows
        splits = Splits()
        splits.split(rows, np.array([0]), np.array([self.candidate.attribute]), np.array([self.candidate.cut]))
        fork = Fork(splits, rows, Level.at_root(rows.weights))
        weights = rows.weights * ~fork.is_unknown
        return cross_tally(fork.targets, rows.classes, weights, (len(fork.children), rows.class_count))

    @property
    def sizes(self) -> Floats:
        return np.asarray(self.counts.sum(axis=1))

    @property
    def unknown(self) -> float:
        return float(self.rows.weights[np.isnan(self.rows.column(self.candidate.attribute))].sum())

    @property
    def remainder(self) -> float:
        return float(ratio(self.sizes @ entropy(self.counts.T), self.sizes.sum(), otherwise=0))

    @property
    def parts(self) -> Floats:
        """The weight of each branch and of the missing values. Its entropy is the split information."""
        return np.append(self.sizes, self.unknown)

    @property
    def gain_ratio(self) -> float:
        if math.isnan(self.candidate.gain_ratio):
            return float(ratio(self.candidate.gain, entropy_of(self.parts), otherwise=0))
        return self.candidate.gain_ratio

    @property
    def title(self) -> str:
        """The attribute's name, with its cut if it has one."""
        cut = self.candidate.cut
        return shortened(self.attribute.name, 32) + ("" if math.isnan(cut) else f" {self.condition(0)}")

    def condition(self, branch: int) -> str:
        return shortened(condition_text(self.attribute, self.candidate.cut, branch), 32)


def candidate_working(partition: Partition, threshold: float = math.nan) -> Document:
    """`threshold` is the one that the tree shows, if this test was chosen."""
    candidate = partition.candidate
    name = shortened(partition.attribute.name)
    document: Document = [Heading(f"Testing {name}", 3)]
    if candidate.cuts:
        document += _cuts(candidate.cuts, partition, threshold)
    if not partition.is_scored:
        reasons = {
            Eligibility.ONE_VALUE: f"These rows do not differ in {name}, so a test would not divide them.",
            Eligibility.TOO_FEW_ROWS: f"No test on {name} sends enough rows down two of its branches.",
        }
        return [*document, Paragraph(reasons.get(candidate.eligibility, f"No test on {name} gains anything."))]
    return [*document, *_branches(partition), *_scores(partition)]


def _branches(partition: Partition) -> Document:
    counts = partition.counts
    labels = partition.rows.class_attribute.labels
    used = np.flatnonzero(partition.sizes > EPSILON)
    present = np.flatnonzero(counts.sum(axis=0) > EPSILON)
    present = present if len(present) <= _MOST_CLASS_COLUMNS else present[:0]
    entropies = entropy(counts.T)
    rows = [
        [partition.condition(line), *map(amount, counts[line, present]), amount(counts[line].sum()), figure(bits)]
        for line, bits in zip(used[:_MOST_LISTED_BRANCHES], entropies[used], strict=False)
    ]
    headings = ["Branch", *(shortened(labels[code], 14) for code in present), "Rows", "Entropy"]
    document: Document = [Table(headings, rows)]
    if len(used) > len(rows):
        document.append(Paragraph(f"These are the first {len(rows)} of {len(used)} branches.", aside=True))
    terms = ((share(partition.sizes[line], partition.sizes.sum()), f" × {figure(entropies[line])}") for line in used)
    formula = "Σ share of the rows × entropy of the branch"
    return [*document, Equation("Remainder", formula, joined(" + ", terms), figure(partition.remainder))]


def _scores(partition: Partition) -> Document:
    candidate = partition.candidate
    known = partition.counts.sum(axis=0)
    document: Document = []
    formula: Rich = "entropy − remainder"
    numbers: Rich = f"{figure(entropy_of(known))} − {figure(partition.remainder)}"
    if partition.unknown > EPSILON:
        document += [
            Paragraph(
                f"Rows of weight {amount(partition.unknown)} lack this value. The test tells nothing about them, so "
                "the gain is worked out on the others and scaled down. In the split information they are "
                "one more branch."
            ),
            entropy_equation(known, "Entropy of the others"),
        ]
        formula = ("share known × (", formula, ")")
        numbers = (share(known.sum(), partition.parts.sum()), " × (", numbers, ")")
    if candidate.cuts and candidate.cuts.charge:
        charge = figure(candidate.cuts.charge)
        per_row = Fraction((LOG2, str(candidate.cuts.allowed.sum())), amount(partition.parts.sum()))
        document += [
            Paragraph("The best of many cuts can look good by luck, so J48 charges for the choice (useMDLcorrection)."),
            Equation("Charge", Fraction((LOG2, "cuts"), "rows"), per_row, charge),
        ]
        formula, numbers = (formula, " − charge"), (numbers, f" − {charge}")
    gain = figure(candidate.gain)
    split_info = figure(entropy_of(partition.parts))
    gain_ratio = figure(partition.gain_ratio)
    return [
        *document,
        Equation("Gain", formula, numbers, gain),
        Equation("Split information", "entropy of the branch sizes", entropy_terms(partition.parts), split_info),
        Equation("Gain ratio", Fraction("gain", "split information"), Fraction(gain, split_info), gain_ratio),
    ]


def _cuts(cuts: Cuts, partition: Partition, threshold: float) -> Document:
    text = partition.attribute.text
    middles = (cuts.below + cuts.above) / 2
    best = np.flatnonzero((cuts.below <= partition.candidate.cut) & (partition.candidate.cut < cuts.above))
    series = [
        Series(middles[cuts.allowed], cuts.gains[cuts.allowed], Style.LINE_WITH_DOTS, "Allowed cut"),
        Series(middles[~cuts.allowed], cuts.gains[~cuts.allowed], Style.DOTS, "Too few rows on one side", NO_CLASS),
        Series(middles[best], cuts.gains[best], Style.RINGS, "Best", class_colour(1)),
    ]
    document: Document = [
        Paragraph(
            f"A cut can go midway between any two neighbouring values, which gives {counted(len(middles), 'place')}. "
            f"It is allowed if each side gets at least {amount(cuts.least)} rows."
        ),
        Figure(Chart(f"Cut in {partition.attribute.name}", "Gain (bits)", [each for each in series if len(each.x)])),
    ]
    if len(middles) <= _MOST_LISTED_CUTS:
        lines = zip(cuts.below, cuts.above, middles, cuts.gains, cuts.allowed, strict=True)
        rows = [
            [f"{text(low)} and {text(high)}", text(cut), figure(gain), "yes" if is_allowed else "no"]
            for low, high, cut, gain, is_allowed in lines
        ]
        document.append(Table(["Between", "Cut", "Gain", "Allowed"], rows, row_marks(best[0], 4) if len(best) else {}))
    if len(best) and threshold < partition.candidate.cut:
        low, high, cut, shown = map(text, (cuts.below[best[0]], cuts.above[best[0]], middles[best[0]], threshold))
        remark = (
            f"The best cut is {cut}, midway between {low} and {high}. The tree shows {shown} because J48 lowers a "
            "threshold to the largest value in the whole training set that is not above it. So the threshold is a "
            "value that really occurs, and these rows are divided just the same."
        )
        document.append(Paragraph(remark))
    return document
