"""A base for classes that are frozen, keyword-only dataclasses by inheritance.

A scheme so needs no decorator, which is easy to forget. And the methods are shared: `dataclass` would compile six for
each class, which for a small command takes longer than the learning.
"""

from dataclasses import MISSING, FrozenInstanceError, dataclass, fields
from typing import Any, ClassVar, dataclass_transform


@dataclass_transform(kw_only_default=True, frozen_default=True)
class Frozen:
    """A default is a value, never a factory."""

    _defaults: ClassVar[dict[str, object]]

    def __init_subclass__(cls) -> None:
        super().__init_subclass__()
        doc, cls.__doc__ = cls.__doc__, cls.__name__  # or `dataclass` would make one up
        declared: Any = dataclass(cls, init=False, repr=False, eq=False, kw_only=True)
        cls._defaults = {field.name: field.default for field in fields(declared)}
        cls.__doc__ = doc

    def __init__(self, **values: object) -> None:
        defaults = self._defaults
        if unknown := values.keys() - defaults.keys():
            raise TypeError(f"{type(self).__name__} does not take '{min(unknown)}'. It takes: {', '.join(defaults)}.")
        vars(self).update(defaults, **values)
        if lacking := [name for name, value in vars(self).items() if value is MISSING]:
            raise TypeError(f"{type(self).__name__} needs '{lacking[0]}'.")
        self.__post_init__()

    def __post_init__(self) -> None:
        pass

    def _values(self) -> dict[str, object]:
        return {name: getattr(self, name) for name in self._defaults}

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Frozen) and type(other) is type(self) and other._values() == self._values()

    def __hash__(self) -> int:
        return hash(tuple(self._values().values()))

    def __repr__(self) -> str:
        return f"{type(self).__name__}({', '.join(f'{name}={value!r}' for name, value in self._values().items())})"

    def __setattr__(self, name: str, value: object) -> None:
        raise FrozenInstanceError(f"{type(self).__name__} cannot be changed. Make another with dataclasses.replace.")
