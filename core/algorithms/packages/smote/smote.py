"""SMOTE: new rows of a rare class, each between one of its rows and a near neighbour."""

import numpy as np

from core.extend import (
    Capabilities,
    DataError,
    Dataset,
    Floats,
    Ints,
    JavaRandom,
    Kind,
    Problem,
    RowFilter,
    counted,
    integer,
    ratio,
    real,
    report_progress,
    totals,
)

_MOST_VALUES = 10_000_000  # in the new rows, or five times those of the data
_MOST_NEIGHBOURS = 50_000_000  # of all the rows together
_BLOCK_CELLS = 60_000  # distances worked out at once, so that they stay in the cache


class SMOTE(RowFilter):
    """Adds made-up rows to a rare class, each between one of its rows and a near neighbour of the same class.

    Each number of a new row lies at a random point between those of the two rows. Each label is the most frequent one
    among the row and its neighbours. Distances are not scaled, so attributes with large numbers count for most. The new
    rows come last.

    Use it inside a FilteredClassifier. If it is applied first, a cross-validation tests on rows that were made from
    its training rows, and the score is too good.

    After N. V. Chawla and others (2002), "SMOTE: Synthetic minority over-sampling technique".
    """

    full_name = "weka.filters.supervised.instance.SMOTE"
    capabilities = Capabilities(
        attributes=frozenset(Kind) - {Kind.STRING}, classes=frozenset({Kind.NOMINAL}), attribute_weights=True
    )
    heeds_row_weights = False

    class_value: int = integer("-C", 0, least=0, common=True, help="The class to add to, from 1. 0 means the rarest.")
    nearest_neighbors: int = integer("-K", 5, least=1, common=True, help="How many neighbours a row chooses among.")
    percentage: float = real("-P", 100.0, least=0, common=True, help="How many rows to add: 100 doubles the class.")
    random_seed: int = integer("-S", 1, help="The same seed gives the same new rows.")

    def problems(self, data: Dataset) -> list[Problem]:
        if (found := super().problems(data)) or not len(data):
            return found
        outcome = data.class_attribute
        if self.class_value > data.class_count:
            labels = counted(data.class_count, "label")
            return [Problem(f"classValue (-C) is {self.class_value}, but '{outcome.name}' has only {labels}.")]
        label = self._label(data)
        if (size := int((data.classes == label).sum())) < 2:
            fault = (
                f"SMOTE needs two rows of a class to make one between them, and '{outcome.labels[label]}' has {size}"
            )
            return [Problem(f"{fault}. Choose another class with classValue (-C).")]
        values = max(_MOST_VALUES, 5 * len(data) * len(data.attributes))
        if self.percentage > (most := 100 * values // (size * len(data.attributes))):
            fault = f"The new rows would hold more than {values:,} values, which is Pukeko's limit"
            return [Problem(f"{fault}. For this data, percentage (-P) can be {most} at most.")]
        return []

    def _label(self, data: Dataset) -> int:
        sizes = np.bincount(data.classes[data.classes >= 0], minlength=data.class_count)
        return self.class_value - 1 if self.class_value else int(np.where(sizes, sizes, np.inf).argmin())

    def _rows_of(self, data: Dataset) -> Dataset:
        rare = data.take(np.flatnonzero(_codes(data.class_values) == self._label(data)))
        neighbours = _nearest(data, rare, min(self.nearest_neighbors, len(rare) - 1))
        random = JavaRandom(self.random_seed)
        numeric = [i for i in data.predictors if data.attributes[i].is_numeric]
        sources = self._sources(len(rare), random)
        picks, steps = random.picks_with_fractions(neighbours.shape[1], len(numeric), len(sources))
        partners = neighbours[sources, picks]
        columns = np.empty((len(data.attributes), len(sources)))
        for index, step in zip(numeric, steps.T, strict=True):
            values = rare.column(index)
            with np.errstate(invalid="ignore", over="ignore"):
                between = values[sources] + step * (values[partners] - values[sources])
            columns[index] = np.trunc(between) if data.attributes[index].kind is Kind.DATE else between
        for index, attribute in enumerate(data.attributes):
            if attribute.is_nominal:
                columns[index] = _commonest(_codes(rare.column(index)), neighbours)[sources]
        return data.with_appended(columns)

    def _sources(self, size: int, random: JavaRandom) -> Ints:
        """For each new row, the row that it starts from. A percentage that is no multiple of 100 needs a draw."""
        whole, part = divmod(self.percentage / 100, 1)
        copies = np.full(size, int(whole))
        if extra := int(part * size):
            copies[random.shuffled(np.arange(size))[:extra]] += 1
        return np.arange(size).repeat(copies)


def _codes(values: Floats) -> Ints:
    """As in Weka, a missing label counts as the first."""
    return np.nan_to_num(values).astype(np.intp)


def _nearest(data: Dataset, rare: Dataset, count: int) -> Ints:
    """For each rare row, the nearest other ones: the nearest first, and equals in the order of the rows."""
    if len(rare) * count > _MOST_NEIGHBOURS:
        raise DataError(f"For this data, nearestNeighbors (-K) can be {_MOST_NEIGHBOURS // len(rare)} at most.")
    shares = {index: _class_shares(data, index) for index in data.predictors if data.attributes[index].is_nominal}
    columns = rare.block(data.predictors)
    nearest = np.empty((len(rare), count), dtype=np.intp)
    step = max(1, _BLOCK_CELLS // len(rare))
    for start in range(0, len(rare), step):
        rows = np.arange(start, min(start + step, len(rare)))
        squares = np.zeros((len(rows), len(rare)))
        gaps = np.empty((len(rows), len(rare)))
        with np.errstate(invalid="ignore", over="ignore"):
            for index, values in zip(data.predictors, columns, strict=True):
                if index in shares:  # two labels are alike if they go with the classes alike
                    codes = _codes(values)
                    apart = totals(np.abs(shares[index][codes[rows], np.newaxis] - shares[index]))
                    squares += apart.take(codes, axis=1)
                else:
                    squares += np.square(np.subtract.outer(values[rows], values, out=gaps), out=gaps)
        distances = np.sqrt(squares, out=squares)
        distances[np.isnan(distances)] = np.inf
        distances[np.arange(len(rows)), rows] = np.nan  # which sorts last: a row is not its own neighbour
        nearest[rows] = _smallest(distances, count)
        report_progress(start / len(rare))
    return nearest


def _class_shares(data: Dataset, index: int) -> Floats:
    """P(class | label), with a line for each label."""
    counts = np.zeros((max(1, len(data.attributes[index].labels)), data.class_count))
    np.add.at(counts, (_codes(data.column(index)), _codes(data.class_values)), 1)
    return ratio(counts, counts.sum(axis=1, keepdims=True), otherwise=0)


def _smallest(distances: Floats, count: int) -> Ints:
    """The start of each line's stable sort, without sorting all of it."""
    lines, places = (distances <= np.partition(distances, count - 1, axis=1)[:, [count - 1]]).nonzero()
    places = places[np.lexsort((distances[lines, places], lines))]
    return np.asarray(places[lines.searchsorted(np.arange(len(distances)))[:, np.newaxis] + np.arange(count)])


def _commonest(codes: Ints, neighbours: Ints) -> Ints:
    """For each row, the most frequent label among itself and its neighbours; the first of equals."""
    group = np.sort(np.column_stack([codes, codes[neighbours]]), axis=1)
    keys = (group + np.arange(len(group))[:, np.newaxis] * (codes.max() + 1)).ravel()
    votes = (keys.searchsorted(keys, side="right") - keys.searchsorted(keys)).reshape(group.shape)
    return np.asarray(group[np.arange(len(group)), votes.argmax(axis=1)])
