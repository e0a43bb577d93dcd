"""Checks of the Python API's arguments. They are strict, because what is accepted once must stay accepted."""

import sys
from types import UnionType
from typing import TYPE_CHECKING, TypeGuard, cast

from core import dataset
from core.dataset.headers import matched
from core.dataset.table import Data, Dataset
from core.support.errors import OptionError
from core.support.notebook import warn

if TYPE_CHECKING:
    from pandas import DataFrame


def expect(name: str, value: object, kind: type | UnionType, wanted: str) -> None:
    if not isinstance(value, kind):
        given = f"the class {value.__name__}" if isinstance(value, type) else f"of type {type(value).__name__}"
        raise OptionError(f"'{name}' must be {wanted}, but it is {given}.")


def is_frame(value: object) -> TypeGuard["DataFrame"]:
    """A script that has not imported pandas cannot have brought one."""
    return isinstance(value, getattr(sys.modules.get("pandas"), "DataFrame", ()))


def as_dataset(value: "Data", name: str = "data") -> Dataset:
    if is_frame(value):
        return dataset.frames.from_frame(value)
    expect(name, value, Dataset, "a pandas DataFrame, or a Dataset as pukeko.load gives")
    return cast(Dataset, value)


def as_rows_for(header: Dataset, value: "Data") -> Dataset:
    """Later rows, with the attributes that something was learnt from.

    A DataFrame declares no labels, so a new one counts as missing, with a warning. Its other columns are left out.
    But after filters, a misfit more likely means that the rows are raw, and is refused.
    """
    if header.history or not is_frame(value):
        return matched(header, as_dataset(value))
    data, notes = dataset.preparation.prepared(header, as_dataset(value))
    warn(*notes)
    return data


def refuse_given(subject: str, **arguments: object) -> None:
    """For arguments that would have no effect. One that is left out is None."""
    if given := [f"'{name}'" for name, value in arguments.items() if value is not None]:
        raise OptionError(f"{subject} takes no {' or '.join(given)}.")
