"""`pukeko explain`: the working behind a classifier's result, a prediction or a filter's cuts."""

import csv

from core.cli.classify import TestingFlags
from core.cli.commands import Command
from core.cli.inputs import class_option
from core.dataset.table import Dataset
from core.documents.blocks import Document
from core.documents.text import document_text
from core.evaluation.classification import evaluate
from core.evaluation.modes import TrainingSet
from core.explain.classification import result_working
from core.explain.hooks import whole_step_working
from core.explain.prediction import case_working, row_working
from core.scheme.kinds.classifier import Classifier
from core.scheme.kinds.filter import Filter
from core.scheme.options import integer, text
from core.support import progress


class ExplainCommand(TestingFlags, Command):
    row: int = integer("-row", 0, least=0, help="Explain only the prediction for this test row, counted from 1.")
    case: str = text("-case", help="Explain only the prediction for a new case, such as sunny,cool,high,TRUE.")

    def conflict(self) -> str | None:
        if self.row and self.case:
            return "A test row (-row) and a new case (-case) are two things to explain. Choose one."
        return super().conflict()

    def run(self, classifier: Classifier, typed_options: list[str]) -> str:
        example = f"explain {classifier.short_name()} -t iris"
        data = self._training_data(self.training_file, self.class_attribute, example)
        return document_text(self._working(classifier, data)).rstrip("\n")

    def _working(self, classifier: Classifier, data: Dataset) -> Document:
        with progress.stage(0.1, 0.7):
            result = evaluate(classifier, data, TrainingSet() if self.case else self._mode(data))
        if self.case:
            values = next(csv.reader([self.case], skipinitialspace=True))
            return case_working(result.model, result, [each.strip() for each in values])
        with progress.stage(0.7, 1):
            return row_working(result.model, result, self.row - 1) if self.row else result_working(result.model, result)


class ExplainFilterCommand(Command):
    data_file: str = text("-t", help="The data to filter: a file, or the name of a sample.")
    class_attribute: str = class_option("last")

    def run(self, scheme: Filter, typed_options: list[str]) -> str:
        data = self._training_data(self.data_file, self.class_attribute, f"explain {scheme.short_name()} -t iris")
        return document_text(whole_step_working(scheme, data)).rstrip("\n")
