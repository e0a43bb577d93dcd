"""From counts of terms to the values of a table: what StringToWordVector learns."""

from dataclasses import dataclass, replace

import numpy as np

from core.algorithms.text.counting import Matrix, TermCounter
from core.compat.elementary import log
from core.dataset.attribute import Attribute
from core.dataset.table import Dataset
from core.support import libraries
from core.support.arrays import Floats, tally
from core.support.storable import storable


@dataclass(frozen=True, eq=False)
class Weighting:
    """How a term's count in a text becomes its value."""

    use_counts: bool
    use_logarithm: bool
    rarities: Floats
    """For each term, its inverse document frequency, or 1 if that is not wanted."""
    average_length: float | None = None

    def values(self, counts: Matrix) -> Matrix:
        vectors = counts.copy()
        if not self.use_counts:
            vectors.data[:] = 1
        if self.use_logarithm:
            vectors.data = log(vectors.data + 1)
        vectors.data *= self.rarities[vectors.indices]
        vectors.eliminate_zeros()
        if self.average_length is not None:
            vectors.data = vectors.data * self.average_length / vector_lengths(vectors).repeat(np.diff(vectors.indptr))
        return vectors


def vector_lengths(vectors: Matrix) -> Floats:
    row_count, values = vectors.shape[0], vectors.sorted_indices().data  # summed in Weka's order
    return np.sqrt(tally(np.arange(row_count).repeat(np.diff(vectors.indptr)), values**2, row_count))


@storable("word vectors")
@dataclass(frozen=True, eq=False)
class WordVectors:
    counter: TermCounter
    terms: list[str]
    attributes: tuple[Attribute, ...]
    weighting: Weighting

    def __call__(self, data: Dataset) -> Dataset:
        vocabulary, counts = self.counter.count(data)
        vectors = self.weighting.values(counts[:, vocabulary.positions(self.terms)])
        others = data.select([index for index in range(len(data.attributes)) if index not in self.counter.sources])
        sparse = libraries.scipy.sparse
        return replace(
            others,
            attributes=others.attributes + self.attributes,
            columns=sparse.vstack([sparse.csr_array(others.columns), vectors.T.tocsr()], format="csr"),
            sparse_rows=np.ones(len(data), dtype=bool),
        )
