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
from core.explain.tree.growth import Candidate, Cuts, Standing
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
class Division:
    """How a candidate test divides the rows of a node."""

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
        rows, splits = self.rows, Splits()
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
        """What split information is the entropy of."""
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


def candidate_working(division: Division, threshold: float = math.nan) -> Document:
    """`threshold` is the one that the tree shows, if this test was chosen."""
    candidate, name = division.candidate, shortened(division.attribute.name)
    document: Document = [Heading(f"Testing {name}", 3)]
    if candidate.cuts:
        document += _cuts(candidate.cuts, division, threshold)
    if not division.is_scored:
        excuses = {
            Standing.ONE_VALUE: f"These rows do not differ in {name}, so a test would not divide them.",
            Standing.TOO_FEW_ROWS: f"No test on {name} sends enough rows down two of its branches.",
        }
        return [*document, Paragraph(excuses.get(candidate.standing, f"No test on {name} gains anything."))]
    return [*document, *_branches(division), *_scores(division)]


def _branches(division: Division) -> Document:
    counts, labels = division.counts, division.rows.class_attribute.labels
    used, present = np.flatnonzero(division.sizes > EPSILON), np.flatnonzero(counts.sum(axis=0) > EPSILON)
    present = present if len(present) <= _MOST_CLASS_COLUMNS else present[:0]
    entropies = entropy(counts.T)
    rows = [
        [division.condition(line), *map(amount, counts[line, present]), amount(counts[line].sum()), figure(bits)]
        for line, bits in zip(used[:_MOST_LISTED_BRANCHES], entropies[used], strict=False)
    ]
    document: Document = [
        Table(["Branch", *(shortened(labels[code], 14) for code in present), "Rows", "Entropy"], rows)
    ]
    if len(used) > len(rows):
        document.append(Paragraph(f"These are the first {len(rows)} of {len(used)} branches.", aside=True))
    terms = ((share(division.sizes[line], division.sizes.sum()), f" × {figure(entropies[line])}") for line in used)
    formula = "Σ share of the rows × entropy of the branch"
    return [*document, Equation("Remainder", formula, joined(" + ", terms), figure(division.remainder))]


def _scores(division: Division) -> Document:
    candidate, known = division.candidate, division.counts.sum(axis=0)
    document: Document = []
    formula: Rich = "entropy − remainder"
    numbers: Rich = f"{figure(entropy_of(known))} − {figure(division.remainder)}"
    if division.unknown > EPSILON:
        document += [
            Paragraph(
                f"Rows of weight {amount(division.unknown)} lack this value. The test tells nothing about them, so "
                "the gain is worked out on the others and scaled down. In the split information they are "
                "one more branch."
            ),
            entropy_equation(known, "Entropy of the others"),
        ]
        formula = ("share known × (", formula, ")")
        numbers = (share(known.sum(), division.parts.sum()), " × (", numbers, ")")
    if candidate.cuts and candidate.cuts.charge:
        offered, charge = str(candidate.cuts.allowed.sum()), figure(candidate.cuts.charge)
        document += [
            Paragraph("The best of many cuts can look good by luck, so J48 charges for the choice (useMDLcorrection)."),
            Equation(
                "Charge",
                Fraction((LOG2, "cuts"), "rows"),
                Fraction((LOG2, offered), amount(division.parts.sum())),
                charge,
            ),
        ]
        formula, numbers = (formula, " − charge"), (numbers, f" − {charge}")
    gain, spread = figure(candidate.gain), figure(entropy_of(division.parts))
    return [
        *document,
        Equation("Gain", formula, numbers, gain),
        Equation("Split information", "entropy of the branch sizes", entropy_terms(division.parts), spread),
        Equation(
            "Gain ratio", Fraction("gain", "split information"), Fraction(gain, spread), figure(division.gain_ratio)
        ),
    ]


def _cuts(cuts: Cuts, division: Division, threshold: float) -> Document:
    attribute, middles = division.attribute, (cuts.below + cuts.above) / 2
    best = np.flatnonzero((cuts.below <= division.candidate.cut) & (division.candidate.cut < cuts.above))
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
        Figure(Chart(f"Cut in {attribute.name}", "Gain (bits)", [each for each in series if len(each.x)])),
    ]
    if len(middles) <= _MOST_LISTED_CUTS:
        rows = [
            [
                f"{attribute.text(low)} and {attribute.text(high)}",
                attribute.text(cut),
                figure(gain),
                "yes" if is_allowed else "no",
            ]
            for low, high, cut, gain, is_allowed in zip(
                cuts.below, cuts.above, middles, cuts.gains, cuts.allowed, strict=True
            )
        ]
        document.append(Table(["Between", "Cut", "Gain", "Allowed"], rows, row_marks(best[0], 4) if len(best) else {}))
    if len(best) and threshold < division.candidate.cut:
        low, high, cut, shown = map(
            attribute.text, (cuts.below[best[0]], cuts.above[best[0]], middles[best[0]], threshold)
        )
        document.append(
            Paragraph(
                f"The best cut is {cut}, midway between {low} and {high}. The tree shows {shown} because J48 lowers a "
                f"threshold to the largest value in the whole training set that is not above it. So the threshold is a "
                "value that really occurs, and these rows are divided just the same."
            )
        )
    return document
