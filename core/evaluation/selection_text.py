"""The report of an attribute selection, in Weka's layout."""

import math

import numpy as np

from core.compat.elementary import log
from core.compat.numbers import aligned
from core.dataset.table import Dataset
from core.evaluation.selection import FoldSelections, Selection, mean_and_deviation
from core.support.arrays import Floats


def selection_text(selection: Selection) -> str:
    header = selection.header
    found = selection.found
    text = (
        f"\n\n=== Attribute Selection on all input data ===\n\nSearch Method:\n{found.text}\n"
        f"Attribute {'Subset ' if selection.evaluator.judges_subsets else ''}Evaluator ({_supervision(selection)}):\n"
        f"{selection.evaluator_text}\n"
    )
    kept = selection.attributes
    positions = ",".join(str(index + 1) for index in kept)
    numbers = "Selected attributes: " + (f"{positions} : {len(kept)}\n" if kept else "")
    if found.ranking is None:
        return text + numbers + "".join(f"{'':21}{name}\n" for name in selection.names)
    merits = found.ranking.merits[: len(kept)]
    width, decimals = _merit_format(merits)
    lines = (
        f"{aligned(merit, width, decimals)}{_numbered(header, index, 1)}"
        for index, merit in zip(kept, merits.tolist(), strict=True)
    )
    return f"{text}Ranked attributes:\n{''.join(lines)}\n{numbers}"


def _supervision(selection: Selection) -> str:
    header = selection.header
    if selection.transformation or header.class_index is None:
        return "unsupervised"
    kind = "nominal" if header.class_attribute.is_nominal else "numeric"
    return f"supervised, Class ({kind}): {header.class_index + 1} {header.class_attribute.name}"


def folds_text(folds: FoldSelections) -> str:
    header = folds.header
    mode = folds.mode
    stratified = "(stratified), " if header.class_attribute.is_nominal else ""
    heading = f"\n\n=== Attribute selection {mode.folds} fold cross-validation {stratified}seed: {mode.seed} ===\n\n"
    if not folds.is_ranking:
        counts = folds.times_selected
        return f"{heading}number of folds (%)  attribute\n" + "".join(
            f"{int(counts[index]):12}({aligned(counts[index] / mode.folds * 100, 3, 0)} %)  {_numbered(header, index)}"
            for index in header.predictors
        )
    (merits, merit_spreads), (ranks, rank_spreads) = map(mean_and_deviation, (folds.merits, folds.ranks))
    return f"{heading}average merit      average rank  attribute\n" + "".join(
        f"{aligned(merits[index], 6, 3)} +-{aligned(merit_spreads[index], 6, 3)}   "
        f"{aligned(ranks[index], _number_width(header) + 2, 1)} +-{aligned(rank_spreads[index], 5, 2)}  "
        f"{_numbered(header, index)}"
        for index in folds.by_mean_rank
    )


def _number_width(header: Dataset) -> int:
    return int(math.log(len(header.attributes)) + 1)


def _numbered(header: Dataset, index: int, padding: int = 0) -> str:
    return f"{index + 1:{_number_width(header) + padding}} {header.attributes[index].name}\n"


def _merit_format(merits: Floats) -> tuple[int, int]:
    """The width and the decimals, which give the smallest fraction about three digits."""
    sizes = np.abs(merits[np.isfinite(merits)])
    fractions = sizes[sizes % 1 > 0] % 1
    decimals = int((np.abs(log(fractions) / math.log(10)) + 3).max(initial=0))
    whole_digits = np.where(sizes < 1, 2, log(np.maximum(sizes, 1)) / math.log(10) + 1)
    return decimals + int(whole_digits.max(initial=0)) + 1, decimals
