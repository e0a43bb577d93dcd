"""Checks of the Python API's arguments. They are strict, because what is accepted once must stay accepted."""

from types import UnionType

from core.dataset.table import Dataset
from core.support.errors import OptionError


def expect(name: str, value: object, kind: type | UnionType, wanted: str) -> None:
    if not isinstance(value, kind):
        given = f"the class {value.__name__}" if isinstance(value, type) else f"of type {type(value).__name__}"
        raise OptionError(f"'{name}' must be {wanted}, but it is {given}.")


def expect_data(value: object, name: str = "data") -> None:
    expect(name, value, Dataset, "a Dataset, as core.load gives")


def refuse_given(subject: str, **arguments: object) -> None:
    """For arguments that would have no effect. One that is left out is None."""
    if given := [f"'{name}'" for name, value in arguments.items() if value is not None]:
        raise OptionError(f"{subject} takes no {' or '.join(given)}.")
