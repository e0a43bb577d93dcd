"""Predicting row by row. For the many small trees of a forest, that is far quicker than a level at a time."""

import math
from typing import Any

import numpy as np
from numpy.typing import NDArray

from core.dataset.table import Dataset
from core.scheme.shapes.tree import Tree
from core.support.arrays import Floats, Ints
from core.support.compiled import compiled, is_worth_compiling


def suits(tree: Tree, data: Dataset) -> bool:
    """For a C4.5 tree, which has tests of one label against the rest, and its own order of sums for missing values."""
    splits = tree.splits
    has_label_tests = ((splits.branches > 0) & ~splits.is_threshold & ~np.isnan(splits.cut)).any()
    return not has_label_tests and not data.has_missing.any() and is_worth_compiling(_answers, 0)


def distributions(tree: Tree, data: Dataset) -> Floats:
    splits = tree.splits
    columns = data.columns
    lines = tree.splits.attribute
    if not isinstance(columns, np.ndarray):
        tested, lines = np.unique(lines, return_inverse=True)
        columns = data.block(tested)
    arrays = splits.branches, splits.first_child, lines, splits.cut, tree.shares, tree.probabilities, columns
    return _answers(*map(_of_one_type, arrays))


def _of_one_type(array: NDArray[Any]) -> NDArray[Any]:
    """So that one compiled version serves, for a tree from a file too."""
    view = np.ascontiguousarray(array).view()
    view.flags.writeable = False
    return view


@compiled
def _answers(
    branches: Ints, first_child: Ints, lines: Ints, cuts: Floats, shares: Floats, answers: Floats, columns: Floats
) -> Floats:
    """Where a row lacks the tested value, it gets the answers of all the branches, each times its share."""
    width = answers.shape[1]
    result = np.empty((columns.shape[1], width))
    found = np.empty((len(branches), width))
    tops, ends = np.zeros(len(branches), np.intp), np.zeros(len(branches), np.intp)
    for row in range(columns.shape[1]):
        done, count = 0, 1
        while done < count:  # follow each part of the row to a leaf, or to a test that it has no value for
            node = tops[done]
            while branches[node] and not math.isnan(columns[lines[node], row]):
                value = columns[lines[node], row]
                branch = int(value) if math.isnan(cuts[node]) else int(value > cuts[node])
                node = first_child[node] + max(0, min(branch, branches[node] - 1))
            ends[done] = node
            done += 1
            for child in range(first_child[node], first_child[node] + branches[node]):
                if shares[child] > 0:
                    tops[count] = child
                    count += 1
        for part in range(count - 1, -1, -1):
            node = ends[part]
            for column in range(width):
                answer = 0.0 if branches[node] else answers[node, column]
                for child in range(first_child[node], first_child[node] + branches[node]):
                    if shares[child] > 0:
                        answer += shares[child] * found[child, column]
                    elif math.isnan(answers[child, column]):  # in Weka, even a share of 0 passes NaN on
                        answer = math.nan
                found[tops[part], column] = answer
        for column in range(width):
            result[row, column] = found[0, column]
    return result
