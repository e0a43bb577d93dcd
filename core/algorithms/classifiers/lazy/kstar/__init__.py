"""KStar: every training row votes, by the probability that the case turns into it."""

from collections.abc import Iterator
from dataclasses import dataclass
from enum import Enum
from typing import NamedTuple

import numpy as np

from core.algorithms.classifiers.lazy.kstar.blending import blended
from core.algorithms.classifiers.lazy.kstar.entropic import entropic, shuffled_classes
from core.algorithms.classifiers.lazy.kstar.transformations import LabelChanges, NumberChanges
from core.compat.arithmetic import ratio, totals
from core.dataset.table import Dataset
from core.scheme.capabilities import ALL_BUT_STRINGS, NOMINAL_OR_NUMBER, Capabilities, Problem
from core.scheme.kinds.classifier import Classifier, Model
from core.scheme.options import integer, switch, word_choice
from core.support import progress
from core.support.arrays import Floats, Ints, distinct, tally
from core.support.errors import counted

_BATCH_PAIRS = 1_000_000


class MissingMode(Enum):
    IGNORE = "Ignore the instances with missing values"
    FURTHEST = "Treat missing values as maximally different"
    NORMALIZE = "Normalize over the attributes"
    AVERAGE = "Average column entropy curves"


class KStar(Classifier):
    """Lets every training row vote, by the probability that small random changes turn the case into that row.

    That probability takes the place of a distance, and treats numbers, labels and missing values alike. Nothing needs
    scaling. For each value of the case, the size of the changes is tuned so that about globalBlend percent of the
    rows have a say: near 0 only the nearest rows count, and at 100 all count alike.

    After J. G. Cleary and L. E. Trigg (1995), "K*: an instance-based learner using an entropic distance measure".
    """

    full_name = "weka.classifiers.lazy.KStar"
    capabilities = Capabilities(attributes=ALL_BUT_STRINGS, classes=ALL_BUT_STRINGS, row_weights=False)

    global_blend: int = integer(
        "-B", 20, least=0, most=100, common=True, help="The percentage of the rows that have a say, for each attribute."
    )
    entropic_auto_blend: bool = switch(
        "-E", common=True, help="In place of globalBlend, use the blend that tells the classes apart best."
    )
    missing_mode: MissingMode = word_choice(
        "-M",
        dict(zip("dmna", MissingMode, strict=True)),
        MissingMode.AVERAGE,
        help="The probability of turning into a value that a training row lacks: 0, the least, 1, or the mean.",
    )

    def problems(self, data: Dataset) -> list[Problem]:
        if found := super().problems(data):
            return found
        if self.entropic_auto_blend and not (target := data.class_attribute).is_nominal:
            fault = f"needs a nominal class, but '{target.name}' is {target.kind.value}"
            return [Problem(f"KStar's entropicAutoBlend (-E) {fault}. Turn it off, and set globalBlend (-B).")]
        return []

    def _learn(self, data: Dataset) -> Model:
        return KStarModel(data.header(), data.labelled(), self)


class Factors(NamedTuple):
    """What one attribute puts into the votes."""

    attribute: int
    parameters: Floats
    """For each case that has a value."""
    probabilities: Floats
    """A line for each of those cases, and a column for each stored row."""


@dataclass(frozen=True, eq=False, repr=False)
class KStarModel(Model):
    stored: Dataset
    options: KStar

    def _distributions(self, data: Dataset) -> Floats:
        answers = np.empty((len(data), data.class_count))
        step = max(1, _BATCH_PAIRS // max(1, len(self.stored)))
        for start in range(0, len(data), step):
            rows = np.arange(start, min(start + step, len(data)))
            with progress.stage(start / len(data), (start + len(rows)) / len(data)):
                answers[rows] = self._count(self.votes(data.take(rows)))
        return answers

    def votes(self, cases: Dataset) -> Floats:
        """A line for each case, and a column for each stored row."""
        width = len(cases.attributes)
        products = np.ones((len(cases), len(self.stored)))
        skipped = np.zeros(len(cases))
        for index, _, probabilities in self.factors(cases):
            is_known = ~np.isnan(cases.column(index))
            skipped += ~is_known
            products[is_known if cases.has_missing[index] else ...] *= probabilities
            # As in Weka, a skipped attribute is made up for after every later factor, so the powers compound.
            raised = is_known & (skipped > 0)
            products[raised] **= (width / (width - skipped[raised]))[:, np.newaxis]
        return products / max(1, len(self.stored))

    def factors(self, cases: Dataset) -> Iterator[Factors]:
        stored = self.stored
        classes = shuffled_classes(stored) if self.options.entropic_auto_blend else None
        for index in stored.predictors:
            progress.report(index / len(stored.attributes))
            if stored.attributes[index].kind in NOMINAL_OR_NUMBER:  # dates do not count, as in IBk
                yield self._factors(index, cases.column(index), classes)

    def _factors(self, index: int, column: Floats, classes: Ints | None) -> Factors:
        """Equal values are worked out once, on both sides."""
        attribute = self.stored.attributes[index]
        known = self.stored.column(index)
        values = distinct(column)
        changes = (
            LabelChanges(values, known, len(attribute.labels)) if attribute.is_nominal else NumberChanges(values, known)
        )
        tuning = blended(changes, self.options.global_blend) if classes is None else entropic(changes, classes)
        table = changes.probabilities(tuning.parameters)
        match self.options.missing_mode:
            case MissingMode.IGNORE:
                missing = np.zeros(len(values))
            case MissingMode.FURTHEST:
                missing = np.where(tuning.has_least, table.min(axis=1, initial=1), 0)
            case MissingMode.NORMALIZE:
                missing = np.ones(len(values))
            case MissingMode.AVERAGE:
                missing = changes.means(table)
        table = np.column_stack([table, np.where(changes.is_flat, 1, missing)])
        lines = values.searchsorted(column[~np.isnan(column)])
        return Factors(index, tuning.parameters[lines], table.take(changes.codes, axis=1)[lines])

    def _count(self, votes: Floats) -> Floats:
        stored = self.stored
        if not stored.class_attribute.is_nominal:
            return ratio(totals(votes * stored.class_values), totals(votes), otherwise=0)[:, np.newaxis]
        bins = np.arange(len(votes))[:, np.newaxis] * stored.class_count + stored.classes
        sums = tally(bins.ravel(), votes.ravel(), len(votes) * stored.class_count).reshape(len(votes), -1)
        return ratio(sums, totals(sums)[:, np.newaxis], otherwise=1 / stored.class_count)

    def size(self) -> str:
        return counted(len(self.stored), "stored row")

    def __str__(self) -> str:
        return f"KStar options : {''.join(f'{word} ' for word in self.options.arguments())}"
