"""ThresholdSelector: moving the probability at which a classifier changes its answer."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from enum import Enum
from typing import Self

import numpy as np

from core.extend import (
    Capabilities,
    Classifier,
    CrossValidation,
    Dataset,
    Floats,
    Ints,
    Kind,
    Mask,
    Problem,
    Seeded,
    Trials,
    WrapperModel,
    built_in,
    integer,
    java_double,
    real,
    report_progress,
    tested_on,
    word_choice,
    wrapped,
)

_OFF = -1.0
_LEAST_BEST = 0.05  # a threshold that scores no more than this is not believed
_MOST_SHOWN = 200  # thresholds


class Designated(Enum):
    FIRST = "First class value"
    SECOND = "Second class value"
    RAREST = "Least frequent class value"
    COMMONEST = "Most frequent class value"
    NAMED = 'Class value named: "yes", "pos(itive)","1"'


class Tuning(Enum):
    FOLDS = "N-Fold cross validation"
    ONE_FOLD = "Single tuned fold"
    TRAINING_SET = "Entire training set"


class Correction(Enum):
    NONE = "No range correction"
    OBSERVED = "Correct based on min/max observed"


class CurveMeasure(Enum):
    FMEASURE = "FMEASURE"
    ACCURACY = "ACCURACY"
    TRUE_POS = "TRUE_POS"
    TRUE_NEG = "TRUE_NEG"
    TP_RATE = "TP_RATE"
    PRECISION = "PRECISION"
    RECALL = "RECALL"


_COLUMNS = {  # of the threshold curve, which add up to each measure
    CurveMeasure.FMEASURE: ["FMeasure"],
    CurveMeasure.ACCURACY: ["True Positives", "True Negatives"],
    CurveMeasure.TRUE_POS: ["True Positives"],
    CurveMeasure.TRUE_NEG: ["True Negatives"],
    CurveMeasure.TP_RATE: ["True Positive Rate"],
    CurveMeasure.PRECISION: ["Precision"],
    CurveMeasure.RECALL: ["Recall"],
}


class ThresholdSelector(Classifier, Seeded):
    """Finds the probability above which a classifier had best predict one of two classes.

    It tests the classifier on the training rows, tries each probability that it gave the designated class as a
    threshold, and keeps the one with the best measure. Later probabilities are stretched so that this threshold lands
    on one half. Their order stays, so the ROC curve of one model does not change.

    It helps where the class that matters is rare. Recall and the true positives are always best at the lowest
    threshold, so those measures lead to that class being predicted nearly every time.
    """

    full_name = "weka.classifiers.meta.ThresholdSelector"
    capabilities = Capabilities(classes=frozenset({Kind.NOMINAL}), two_classes=True, row_weights=False)

    manual_threshold_value: float = real(
        "-manual",
        _OFF,
        most=1,
        common=True,
        listed=lambda _: False,
        help="A threshold from 0 to 1 to use without any search. -1 searches.",
    )
    designated_class: Designated = word_choice(
        "-C",
        dict(zip("12345", Designated, strict=True)),
        Designated.NAMED,
        common=True,
        help="The class that the threshold is for. If no label has such a name, it is the less frequent.",
    )
    num_x_val_folds: int = integer("-X", 3, least=2, help="The folds that the training rows are dealt into.")
    evaluation_mode: Tuning = word_choice(
        "-E", dict(zip("012", Tuning, strict=True)), Tuning.ONE_FOLD, help="The rows that thresholds are tried on."
    )
    range_correction: Correction = word_choice(
        "-R",
        dict(zip("01", Correction, strict=True)),
        Correction.NONE,
        help="Whether the probabilities that were seen are stretched to run from 0 to 1.",
    )
    measure: CurveMeasure = word_choice(
        "-M",
        {each.value: each for each in CurveMeasure},
        CurveMeasure.FMEASURE,
        common=True,
        help="What the threshold is to make as high as it can.",
    )
    seed: int = integer("-S", 1, help="Seeds the shuffle for the folds.")
    classifier: Classifier = wrapped(
        "-W", built_in("Logistic", Classifier), base=Classifier, common=True, help="It gives the probabilities."
    )

    def problems(self, data: Dataset) -> list[Problem]:
        return super().problems(data) or self.classifier.problems(data)

    def settled(self, data: Dataset) -> Self:
        return replace(self, classifier=self.classifier.settled(data))

    @property
    def is_manual(self) -> bool:
        return self.manual_threshold_value >= 0

    def _learn(self, data: Dataset) -> "ThresholdModel":
        data = data.labelled()
        counts = np.bincount(data.classes, minlength=2)
        code = self._designated(data, counts) if counts.all() else 0
        model = ThresholdModel(data.header(), self.classifier.fit(data), self, code)
        if self.is_manual:
            return replace(model, threshold=self.manual_threshold_value)
        if not counts.all():
            return model
        report_progress(0.5)
        tested = tested_on(self.classifier, data, self._splits(data, data.classes == code))
        curve = tested.threshold_curve(data.class_attribute.labels[code]).as_dataset()
        thresholds = curve.column("Threshold")
        scores = np.sum([curve.column(name) for name in _COLUMNS[self.measure]], axis=0)
        if self.range_correction is Correction.OBSERVED:
            model = replace(model, low=float(thresholds[1]), high=float(thresholds[-1]))
        best = int(np.nan_to_num(scores).argmax())
        if not scores[best] > _LEAST_BEST:
            return model
        shown = np.union1d(np.linspace(0, len(scores) - 1, _MOST_SHOWN).astype(np.intp), best)
        shown = shown[~np.isnan(scores[shown])]
        name = " + ".join(_COLUMNS[self.measure])
        trials = Trials(("threshold",), thresholds[shown, np.newaxis], name, scores[shown], int((shown < best).sum()))
        return replace(model, threshold=float(thresholds[best]), trials=trials)

    def _designated(self, data: Dataset, counts: Ints) -> int:
        rarest = int(counts.argmin())
        labels = [label.lower() for label in data.class_attribute.labels]
        named = (code for code, label in enumerate(labels) if label.startswith(("yes", "pos")) or label == "1")
        codes = 0, 1, rarest, 1 - rarest, next(named, rarest)
        return dict(zip(Designated, codes, strict=True))[self.designated_class]

    def _splits(self, data: Dataset, is_designated: Mask) -> Iterable[tuple[Ints | None, Ints]]:
        folds = min(self.num_x_val_folds, int(is_designated.sum()))
        if self.evaluation_mode is Tuning.TRAINING_SET or folds == 1:
            return [(None, np.arange(len(data)))]
        splits = CrossValidation(folds, self.seed).rounds(data)
        # Folds are stratified and no more than the designated rows, so the first has such a row in both its parts.
        return splits if self.evaluation_mode is Tuning.FOLDS else [next(splits)]


@dataclass(frozen=True, eq=False, repr=False)
class ThresholdModel(WrapperModel):
    scheme: ThresholdSelector
    designated: int
    threshold: float = 0.5
    low: float = 0.0
    high: float = 1.0
    """The probabilities that become 0 and 1."""
    trials: Trials | None = None
    """None if no search chose the threshold."""

    def _distributions(self, data: Dataset) -> Floats:
        shares = self.stretched(self.inner.distributions(data)[:, self.designated])
        return np.column_stack([1 - shares, shares] if self.designated else [shares, 1 - shares])

    def stretched(self, probabilities: Floats) -> Floats:
        """Two straight lines, which take low to 0, the threshold to one half, and high to 1."""
        with np.errstate(divide="ignore", invalid="ignore"):
            above = 0.5 + (probabilities - self.threshold) / ((self.high - self.threshold) * 2)
            below = (probabilities - self.low) / ((self.threshold - self.low) * 2)
        below[probabilities == self.threshold] = 0.5
        return np.where(probabilities > self.threshold, above, below).clip(0, 1)

    def _shapes(self) -> Iterable[object]:
        return [*([self.trials] if self.trials else []), *super()._shapes()]

    def __str__(self) -> str:
        scheme = self.scheme
        lines = [
            "Threshold Selector.",
            f"Classifier: {scheme.classifier.full_name}",
            f"Index of designated class: {self.designated}",
        ]
        if scheme.is_manual:
            return "\n".join([*lines, f"User supplied threshold: {java_double(self.threshold)}", str(self.inner)])
        modes = {
            Tuning.FOLDS: f"{scheme.num_x_val_folds}-fold cross-validation",
            Tuning.ONE_FOLD: f"tuning on 1/{scheme.num_x_val_folds} of the data",
            Tuning.TRAINING_SET: "tuning on the training data",
        }
        lines += [
            f"Evaluation mode: {modes[scheme.evaluation_mode]}",
            f"Threshold: {java_double(self.threshold)}",
            f"Best value: {java_double(self.trials.scores[self.trials.chosen] if self.trials else _LEAST_BEST)}",
        ]
        if scheme.range_correction is Correction.OBSERVED:
            lines.append(f"Expanding range [{java_double(self.low)},{java_double(self.high)}] to [0, 1]")
        return "\n".join([*lines, f"Measure: {scheme.measure.value}", str(self.inner)])
