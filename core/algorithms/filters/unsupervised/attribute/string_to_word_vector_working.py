"""TF-IDF: how rare each word is, and how a text's counts become its values."""

from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from core.algorithms.filters.by_column import of_kind
from core.algorithms.filters.unsupervised.attribute.string_to_word_vector import StringToWordVector
from core.algorithms.filters.working_parts import first_lines, row_by_row, series
from core.algorithms.text.counting import Matrix
from core.algorithms.text.vectors import WordVectors
from core.compat.elementary import exp
from core.dataset.attribute import Kind
from core.dataset.table import Dataset
from core.documents.blocks import Document, Equation, Heading, Paragraph
from core.documents.maths import Fraction, Sup, amount, figure, root, share
from core.explain.hooks import StepWorking, step_working
from core.support.arrays import Floats
from core.support.errors import counted, shortened


@step_working.register
def _working(scheme: StringToWordVector, data: Dataset) -> StepWorking:
    writer = _Writer(replace(scheme, dictionary_file_to_save_to=""), data)  # showing the working writes no file
    working = row_by_row(data, "word values", "The words", writer.words, writer.text)
    return (
        working
        if of_kind(data, Kind.STRING, scheme.attribute_indices, scheme.invert_selection)
        else working._replace(attributes=())
    )


@dataclass(eq=False)
class _Writer:
    scheme: StringToWordVector
    data: Dataset

    @cached_property
    def vectors(self) -> WordVectors:
        vectors = self.scheme.fit(self.data).conversion
        assert isinstance(vectors, WordVectors)
        return vectors

    def _counts(self, data: Dataset) -> Matrix:
        vocabulary, counts = self.vectors.counter.count(data)
        return counts[:, vocabulary.positions(self.vectors.terms)]

    def _word(self, term: int) -> str:
        return shortened(self.vectors.terms[term], 30)

    def _texts_with(self) -> Floats:
        """For each word, the number of texts that the filter's IDF stands for."""
        return np.asarray(np.rint(self.scheme.text_count(self.data) / exp(self.vectors.weighting.rarities)))

    def _idf(self, term: int) -> Equation:
        numbers = "ln(", share(self.scheme.text_count(self.data), self._texts_with()[term]), ")"
        formula = "ln(", Fraction("texts", "texts with the word"), ")"
        return Equation(f"IDF of {self._word(term)}", formula, numbers, figure(self.vectors.weighting.rarities[term]))

    def words(self) -> Document:
        terms = self.vectors.terms
        texts = counted(self.scheme.text_count(self.data), "text")
        document: Document = [Heading(f"{counted(len(terms), 'word')} from {texts}"), Paragraph(self._rule())]
        if not terms:
            return document
        seen = np.bincount(self._counts(self.data).indices, minlength=len(terms))
        having = self._texts_with() if self.scheme.idf_transform else seen
        order = np.argsort(-having, kind="stable")
        headings = ["Word", "Texts with it", *(["IDF"] if self.scheme.idf_transform else [])]

        def line(place: int) -> list[str]:
            term = order[place]
            cells = [self._word(term), amount(having[term]), figure(self.vectors.weighting.rarities[term])]
            return cells[: len(headings)]

        if self.scheme.idf_transform:
            document.append(self._idf(order[0]))
            document.append(Paragraph("ln is the natural logarithm. For base 10, divide by 2.3026.", aside=True))
        document += first_lines(headings, len(terms), line)
        if (having != seen).any():
            remark = (
                "As in Weka, a text counts for a word only if its class keeps that word and pruning has not forgotten "
                "it. To count across the classes, turn on doNotOperateOnPerClassBasis (-O)."
            )
            document.append(Paragraph(remark, aside=True))
        return document

    def _rule(self) -> str:
        scheme = self.scheme
        rule = "A word's frequency f is " + (
            "how often the text has it."
            if scheme.output_word_counts
            else "1 if the text has it, and else 0: for its count, turn on outputWordCounts (-C)."
        )
        rule += " TF is ln(1 + f)." if scheme.tf_transform else " TF is f itself: TFTransform (-T) makes it ln(1 + f)."
        if scheme.idf_transform:
            return f"{rule} The value is TF × IDF, where the inverse document frequency IDF is high for a rare word."
        return f"{rule} The value is TF: for TF × IDF, turn on IDFTransform (-I)."

    def text(self, row: int) -> Document:
        counts = self._counts(self.data.take(np.array([row])))
        terms = np.sort(counts.indices)
        document: Document = [Heading(f"Row {self.data.row_name(row)}: {counted(len(terms), 'word')}")]
        if not len(terms):
            return [*document, Paragraph("It has none of the words that were kept, so all its values are 0.")]
        weighting = self.vectors.weighting
        unscaled = replace(weighting, average_length=None)
        only_tf = replace(unscaled, rarities=np.ones(len(weighting.rarities)))
        tf, products, values = (each.values(counts).toarray()[0] for each in (only_tf, unscaled, weighting))
        columns = {"Count": counts.toarray()[0], "TF": tf}
        terms = terms[np.argsort(-values[terms], kind="stable")]
        top = terms[0]
        if self.scheme.tf_transform:
            numbers = f"ln(1 + {amount(columns['Count'][top] if weighting.use_counts else 1)})"
            document.append(Equation(f"TF of {self._word(top)}", "ln(1 + f)", numbers, figure(tf[top])))
        if self.scheme.idf_transform:
            columns |= {"IDF": weighting.rarities, "TF × IDF": products}
            numbers = f"{amount(tf[top])} × {figure(weighting.rarities[top])}"
            product = Equation(f"Value of {self._word(top)}", "TF × IDF", numbers, figure(products[top]))
            document += [self._idf(top), product]
        if weighting.average_length is not None and products.any():
            columns["Scaled"] = values
            document += _scaling(products[terms], weighting.average_length, self._word(top), values[top])

        def line(place: int) -> list[str]:
            return [self._word(terms[place]), *(amount(column[terms[place]]) for column in columns.values())]

        document += first_lines(["Word", *columns], len(terms), line)
        return [*document, Paragraph("The last column is the result. A word that the text lacks has 0.", aside=True)]


def _scaling(values: Floats, average: float, word: str, scaled: float) -> Document:
    """Of the first of a text's values."""
    length = figure(float(np.linalg.norm(values)))
    squares = series(len(values), lambda place: (amount(values[place]), Sup("2")))
    numbers = f"{amount(values[0])} × ", Fraction(figure(average), length)
    formula = "value × ", Fraction("mean length of all texts", "length")
    return [
        Equation("Length", root(("Σ value", Sup("2"))), root(squares), length),
        Equation(f"Scaled value of {word}", formula, numbers, figure(scaled)),
    ]
