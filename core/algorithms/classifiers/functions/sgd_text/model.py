"""A weight for each word of a dictionary."""

from dataclasses import dataclass

from core.algorithms.classifiers.functions.descent import Loss, formula_text
from core.algorithms.text.counting import Vocabulary
from core.algorithms.text.documents import DocumentReader, Documents
from core.compat.numbers import java_double
from core.dataset.table import Dataset
from core.scheme.kinds.classifier import Model
from core.support.arrays import Floats, tally
from core.support.errors import counted


@dataclass(frozen=True, eq=False, repr=False)
class SgdTextModel(Model):
    reader: DocumentReader
    dictionary: Vocabulary
    loss: Loss
    weights: Floats
    counts: Floats
    bias: float
    second: tuple[float, float] | None
    """The weight and the bias of a second model, which decides from the output of the first."""

    def documents(self, data: Dataset) -> Documents:
        """Words that are not in the dictionary still count towards a document's length."""
        return self.reader.normalized(self.reader.read(data)).within(self.dictionary)

    def outputs(self, data: Dataset) -> Floats:
        _, rows, terms, _, values = self.documents(data)
        return tally(rows, values * self.weights[terms], len(data)) + self.bias

    def _distributions(self, data: Dataset) -> Floats:
        weight, bias = self.second or (1, 0)
        return self.loss.distributions(weight * self.outputs(data) + bias)

    def size(self) -> str:
        return counted(len(self.weights), "word")

    def __str__(self) -> str:
        pairs = zip(self.dictionary.terms, self.counts.tolist(), strict=True)
        names = (f"{term} {java_double(count)}" for term, count in pairs)
        formula = formula_text(self.header, self.weights, names, self.bias)
        return f"SGDText:\n\n{self.loss.heading}Dictionary size: {len(self.weights)}\n\n{formula}"
