"""`pukeko explain`: the working behind a classifier's result, a prediction or a filter's cuts."""

import csv

from core import progress
from core.classifiers.base import Classifier
from core.cli.classify import TestingFlags
from core.cli.commands import Command
from core.cli.inputs import open_data
from core.documents.blocks import Document
from core.documents.text import document_text
from core.errors import OptionError
from core.evaluation.modes import TrainingSet
from core.evaluation.run import evaluate
from core.explain.discretizing import discretize_working
from core.explain.prediction import case_working, row_working
from core.explain.result import result_working
from core.filters.bins import Discretizer
from core.scheme.base import Scheme
from core.scheme.options import integer, text


class ExplainCommand(TestingFlags, Command):
    row: int = integer("-row", 0, least=0, help="Explain only the prediction for this test row, counted from 1.")
    case: str = text("-case", help="Explain only the prediction for a new case, such as sunny,cool,high,TRUE.")

    def run(self, scheme: Scheme, typed_options: list[str]) -> str:
        if not isinstance(scheme, Classifier | Discretizer):
            raise OptionError(f"{scheme.short_name()} has no working to show. Classifiers and Discretize have.")
        if not self.training_file:
            raise OptionError(f"Name the data with -t, as in: pukeko explain {scheme.short_name()} -t iris")
        return document_text(self._working(scheme)).rstrip("\n")

    def _working(self, scheme: Classifier | Discretizer) -> Document:
        with progress.stage(0, 0.1):
            data = open_data(self.training_file, self.class_attribute)
        if isinstance(scheme, Discretizer):
            return discretize_working(scheme, data)
        with progress.stage(0.1, 0.7):
            result = evaluate(scheme, data, TrainingSet() if self.case else self._mode(data))
        if self.case:
            values = next(csv.reader([self.case], skipinitialspace=True))
            return case_working(result.model, result, [each.strip() for each in values])
        with progress.stage(0.7, 1):
            return row_working(result.model, result, self.row - 1) if self.row else result_working(result.model, result)
