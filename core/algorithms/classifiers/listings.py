"""Listings of the prediction for each test row."""

from abc import abstractmethod

import numpy as np

from core.compat.numbers import aligned
from core.compat.quoting import quoted
from core.dataset.attribute import Attribute
from core.dataset.ranges import range_indices
from core.dataset.table import Dataset
from core.evaluation.predictions import PredictionOutput, Predictions
from core.formats.arff_tokens import Tokens
from core.formats.arff_writer import cell_texts
from core.scheme.capabilities import Problem
from core.scheme.options import attribute_range, file_name, if_changed, integer, switch
from core.support.arrays import Floats
from core.support.errors import OptionError
from core.support.writing import write_text

_NUMBER = Attribute("number")


class Null(PredictionOutput):
    """Lists no predictions."""

    full_name = "weka.classifiers.evaluation.output.prediction.Null"

    def output(self, predictions: Predictions) -> None:
        return None


class Listing(PredictionOutput):
    attributes: str = attribute_range("-p", common=True, help="Attributes whose values are listed with each row.")
    output_distribution: bool = switch(
        "-distribution", common=True, help="List the probability of every class, with * on the predicted one."
    )
    num_decimals: int = integer("-decimals", 3, least=0, most=30, listed=if_changed, help="Decimals in the figures.")
    output_file: str = file_name("-file", help="A file to write the listing to as well.")
    suppress_output: bool = switch("-suppress", help="Write the listing to outputFile alone, not into the report.")

    def problems(self, data: Dataset) -> list[Problem]:
        try:
            self._extra_attributes(data)
        except OptionError as error:
            return [Problem(f"Output predictions: {error}")]
        return []

    def output(self, predictions: Predictions) -> str:
        data = predictions.data
        names = [data.attributes[index].name for index in self._extra_attributes(data)]
        extras = [
            cell_texts(data.attributes[index], data.column(index)[predictions.rows])
            for index in self._extra_attributes(data)
        ]
        fields = self._class_fields(predictions) if predictions.is_nominal else self._numeric_fields(predictions)
        numbers = predictions.numbers_in_fold.astype(str).astype(object)
        listing = "".join(f"{line}\n" for line in self._lines(predictions, [numbers, *fields], names, extras))
        if self.output_file:
            write_text(self.output_file, [listing])
        return "" if self.suppress_output and self.output_file else listing

    @abstractmethod
    def _lines(
        self, predictions: Predictions, fields: list[Tokens], names: list[str], extras: list[Tokens]
    ) -> list[str]:
        """The heading and the rows, given the columns of the listing proper and those of the extra attributes."""

    @property
    def _separator(self) -> str:
        return ","

    def _extra_attributes(self, data: Dataset) -> list[int]:
        return sorted(set(range_indices(self.attributes, data)) - {data.class_index})

    def _figures(self, values: Floats) -> Tokens:
        return cell_texts(_NUMBER, values, self.num_decimals)

    def _numeric_fields(self, predictions: Predictions) -> list[Tokens]:
        actual, predicted = predictions.actual, predictions.predicted
        predicted = np.where(predicted == 0, np.nan, predicted)  # Weka lists a prediction of exactly 0 as missing
        return [self._figures(values) for values in (actual, predicted, predicted - actual)]

    def _class_fields(self, predictions: Predictions) -> list[Tokens]:
        labels = list(enumerate(predictions.data.class_attribute.labels, 1))
        actual, predicted = (
            np.nan_to_num(each, nan=-1).astype(np.intp) for each in (predictions.actual, predictions.predicted)
        )
        actual_texts = np.array([*(f"{number}:{quoted(label)}" for number, label in labels), "1:?"], dtype=object)
        predicted_texts = np.array([*(f"{number}:{label}" for number, label in labels), "?"], dtype=object)
        marks = np.where((actual != predicted) & (actual >= 0) & (predicted >= 0), "+", "").astype(object)
        if self.output_distribution:
            stars = np.array(["", "*"], dtype=object)
            columns = [
                stars[(predicted == label).astype(np.intp)] + self._figures(column)
                for label, column in enumerate(predictions.distributions.T)
            ]
            probabilities = _joined(self._separator, columns)
        else:
            probabilities = self._figures(predictions.distributions.max(axis=1))
        probabilities[predicted < 0] = "?"
        return [actual_texts[actual], predicted_texts[predicted], marks, probabilities]


class PlainText(Listing):
    """Lists each test row's actual and predicted class in aligned columns, with + beside a mistake.

    Under cross-validation the rows come in the order of testing, and are numbered afresh in each fold.
    """

    full_name = "weka.classifiers.evaluation.output.prediction.PlainText"

    def _lines(
        self, predictions: Predictions, fields: list[Tokens], names: list[str], extras: list[Tokens]
    ) -> list[str]:
        width = 7 + self.num_decimals
        heading = "    inst#     actual  predicted"
        if predictions.is_nominal:
            heading += " error " + ("distribution" if self.output_distribution else "prediction")
            rows = map(f"{{:>9}} {{:>{width}}} {{:>{width}}} {{:^5}} {{}} ".format, *fields)
        else:
            heading += "      error"
            rows = map("{:>9} {} {} {} ".format, fields[0], *(map(self._on_the_point, each) for each in fields[1:]))
        if names:
            return [f"{heading} ({','.join(names)})", *map("{}({})".format, rows, _joined(",", extras))]
        return [heading, *rows]

    def _on_the_point(self, figure: str) -> str:
        width = 7 + self.num_decimals
        return figure.rjust(width) if figure == "?" else aligned(float(figure), width, self.num_decimals)


class CSV(Listing):
    """Lists each test row's actual and predicted class with commas between the columns, for a spreadsheet."""

    full_name = "weka.classifiers.evaluation.output.prediction.CSV"

    use_tab: bool = switch("-use-tab", common=True, help="Put tabs between the columns, not commas.")

    @property
    def _separator(self) -> str:
        return "\t" if self.use_tab else ","

    def _lines(
        self, predictions: Predictions, fields: list[Tokens], names: list[str], extras: list[Tokens]
    ) -> list[str]:
        headings = ["inst#", "actual", "predicted", "error"]
        if predictions.is_nominal:
            spread = ["distribution", *[""] * (predictions.data.class_count - 1)]
            headings += spread if self.output_distribution else ["prediction"]
        return [self._separator.join(headings + names), *_joined(self._separator, fields + extras)]


def _joined(separator: str, columns: list[Tokens]) -> Tokens:
    return np.array(list(map(separator.join, zip(*columns, strict=True))), dtype=object)
