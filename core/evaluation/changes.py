"""What a filter or an edit changed, in words."""

import numpy as np

from core.dataset.table import Columns, Dataset
from core.support.errors import counted, listed

_BLOCK_CELLS = 4_000_000
_FOR_MISSING = -np.pi  # a value that no data is likely to have


def describe_change(before: Dataset, after: Dataset) -> str:
    old, new = ({each.name: index for index, each in enumerate(data.attributes)} for data in (before, after))
    kept = [name for name in new if name in old]
    retyped = [name for name in kept if not _same_type(before, old[name], after, new[name])]
    alike = sorted(set(kept) - set(retyped), key=new.__getitem__)
    parts = [
        _clause("removed", [name for name in old if name not in new]),
        _clause("added", [name for name in new if name not in old]),
        _clause("converted", retyped),
        "reordered the attributes" if kept != [name for name in old if name in new] else "",
    ]
    if len(before) != len(after):
        parts.append(f"went from {len(before)} to {counted(len(after), 'instance')}")
    elif len(alike) == len(old) == len(new) > 1 and _is_shuffled(before, after):
        parts.append("put the instances in another order")
    else:
        changed = _changed_columns(before, [old[name] for name in alike], after, [new[name] for name in alike])
        names = [name for name, is_changed in zip(alike, changed, strict=True) if is_changed]
        parts.append(_clause("changed the values of", names))
        parts.append("" if np.array_equal(before.weights, after.weights) else "changed the weights")
    return "; ".join(filter(None, parts))


def _clause(verb: str, names: list[str]) -> str:
    return f"{verb} {counted(len(names), 'attribute')} ({listed(names, 3)})" if names else ""


def _same_type(before: Dataset, old_index: int, after: Dataset, new_index: int) -> bool:
    old, new = before.attributes[old_index], after.attributes[new_index]
    return old.kind is new.kind and (old.labels == new.labels or not old.is_nominal)


def _is_shuffled(before: Dataset, after: Dataset) -> bool:
    """Whether the same rows come in another order, judged by a weighted sum of each row."""
    mix = np.random.default_rng(0).random(len(before.attributes))
    with np.errstate(all="ignore"):
        first, second = (np.asarray(mix @ _without_nan(data.columns)) for data in (before, after))
    same_order = np.allclose(first, second, rtol=1e-12)
    return not same_order and np.allclose(np.sort(first), np.sort(second), rtol=1e-12)


def _without_nan(columns: Columns) -> Columns:
    if isinstance(columns, np.ndarray):
        return np.nan_to_num(columns, nan=_FOR_MISSING)
    columns = columns.copy()
    columns.data = np.nan_to_num(columns.data, nan=_FOR_MISSING)
    return columns


def _changed_columns(before: Dataset, old: list[int], after: Dataset, new: list[int]) -> list[bool]:
    changed: list[bool] = []
    step = max(1, _BLOCK_CELLS // max(1, len(before)))  # a few at a time, so that sparse data is not made dense whole
    for start in range(0, len(old), step):
        first, second = before.block(old[start : start + step]), after.block(new[start : start + step])
        changed += ((first != second) & ~(np.isnan(first) & np.isnan(second))).any(axis=1).tolist()
    return changed
