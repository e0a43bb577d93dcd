"""`pukeko compare`: several classifiers over several data sets, as one table."""

import sys
from collections.abc import Sequence
from typing import cast

from core.cli.classify import TestingFlags
from core.experiments.batch import Batch, Discretizing
from core.figures.export import save_image
from core.figures.overlay import CurveKind
from core.formats.files import locate
from core.results.comparison.curves import required_overlay
from core.results.comparison.table import FORMATS, Comparison
from core.results.source import Source
from core.scheme.base import Family
from core.scheme.kinds.classifier import Classifier
from core.scheme.options import switch, text
from core.scheme.parsing import parse_scheme, take_options
from core.scheme.registry import Registry
from core.support import progress
from core.support.errors import DataError, OptionError, shortened

_EXAMPLE = 'pukeko compare J48 NaiveBayes "IBk -K 3" -t iris -t labor'
ABOUT = f"""\
Usage: pukeko compare SCHEME... -t FILE... [FLAGS]

Runs each classifier on each data set, and prints one table, with the best and the poorest marked.
A scheme with options goes in double quotes. One that is unfit for a data set gives the reason in
its row, and the rest go on.

  {_EXAMPLE}"""


class CompareCommand(TestingFlags):
    training_file: str = text("-t", help="A data set: a file, or the name of a sample. Give -t once for each.")
    discretize: str = text(
        "-discretize",
        Discretizing.FIRST.value,
        help="For a scheme that cannot take numeric attributes: 'first' applies supervised Discretize beforehand, as "
        "handouts do; 'folds' applies it inside each fold, which gives an honest score; 'never' leaves the data out.",
    )
    format: str = text("-format", FORMATS[0], help=f"How the table is written: {', '.join(FORMATS)}.")
    rates: str = text("-rates", help="Add precision, recall and F: for the class with this label, or 'average'.")
    curve_file: str = text("-curve-file", help="Save the ROC curves on one data set as this image, such as roc.png.")
    curve_label: str = text("-curve-label", help="The class of those curves. Without it, the first.")
    precision_recall: bool = switch("-precision-recall", help="Draw precision against recall instead.")

    def conflict(self) -> str | None:
        if self.format not in FORMATS:
            return f"-format is one of {', '.join(FORMATS)}, not '{shortened(self.format)}'."
        if (self.curve_label or self.precision_recall) and not self.curve_file:
            return "-curve-label and -precision-recall only apply to a saved plot (-curve-file)."
        return super().conflict()

    def run(self, classifiers: Sequence[Classifier], files: Sequence[str]) -> str:
        if not classifiers or not files:
            raise OptionError(f"Name the classifiers, and each data set after a -t, as in: {_EXAMPLE}")
        if self.curve_file and len(files) > 1:
            raise OptionError("-curve-file draws the curves on one data set. Give only one -t with it.")
        with progress.stage(0, 0.1):
            sources = [Source(locate(name), self._open(name, self.class_attribute)) for name in files]
        if self.curve_label:
            sources[0].data.class_attribute.encode(self.curve_label)  # a slip is better told before the work
        batch = Batch(classifiers, self._mode(sources[0].data), Discretizing.named(self.discretize))
        with progress.stage(0.1, 1):
            comparison = Comparison.of(batch.run(sources), self._rated_label(sources))
        if not any(row.figures for row in comparison.rows):
            raise DataError("\n".join(dict.fromkeys(f"{row.data}: {row.reason}" for row in comparison.rows)))
        if self.curve_file:
            kind = CurveKind.PRECISION_RECALL if self.precision_recall else CurveKind.ROC
            save_image(required_overlay(comparison.groups[0], self.curve_label, kind), self.curve_file)
        if self.format == "csv":  # which has no place for them
            sys.stderr.writelines(f"Warning: {warning}\n" for warning in comparison.warnings)
        return comparison.text(self.format).rstrip("\n")

    def _rated_label(self, sources: Sequence[Source]) -> str | None:
        if self.rates and not any(self.rates in source.data.class_attribute.labels for source in sources):
            if self.rates == "average":
                return ""
            raise OptionError(f"-rates takes a label of the class, or 'average', not '{shortened(self.rates)}'.")
        return self.rates or None


def compare(arguments: Sequence[str], registry: Registry) -> str:
    files = []
    others = []
    remaining = iter(arguments)
    for argument in remaining:  # -t is the one flag that may be repeated
        if argument == "-t" and (name := next(remaining, "")):
            files.append(name)
        else:
            others.append(argument)
    command, lines = take_options(CompareCommand, others, registry)
    if stray := next((line for line in lines if line.startswith("-")), None):
        raise OptionError(
            f"compare has no flag {shortened(stray)}; -h lists those that it has. "
            'A scheme with options goes in double quotes, as in "IBk -K 3".'
        )
    classifiers = [cast(Classifier, parse_scheme(line, registry, Family.CLASSIFIER)) for line in lines]
    return command.run(classifiers, list(dict.fromkeys(files)))
