"""Packages of extra schemes. Ours and other people's alike arrive through one entry-point group."""

from dataclasses import dataclass
from importlib import import_module
from typing import NamedTuple, cast

from core.scheme.base import Family, Scheme, path_of
from core.support import libraries
from core.support.errors import OptionError

ENTRY_POINT_GROUP = "pukeko.packages"


@dataclass(frozen=True)
class Entry:
    """Names a scheme without importing it."""

    full_name: str
    target: str
    """Where the class is: `module:Class`."""
    aliases: tuple[str, ...] = ()
    """Other names that handouts use for it."""

    def __post_init__(self) -> None:
        Family.of(self.full_name)

    @property
    def family(self) -> Family:
        return Family.of(self.full_name)

    @property
    def path(self) -> str:
        return path_of(self.full_name)

    @property
    def module(self) -> str:
        return self.target.partition(":")[0]

    def load(self) -> type[Scheme]:
        try:
            return cast(type[Scheme], getattr(import_module(self.module), self.target.partition(":")[2]))
        except Exception as error:  # a package's code may fail in any way
            raise OptionError(f"{self.path} could not be loaded: {type(error).__name__}: {error}") from error


@dataclass(frozen=True)
class Package:
    """What an entry point refers to. The entry point's name is the package's name."""

    title: str
    description: str
    schemes: tuple[Entry, ...]


class FoundPackage(NamedTuple):
    name: str
    version: str
    package: Package
    fault: str = ""
    """Why the package could not be loaded, if it could not. It then offers no scheme."""


def discover_packages() -> list[FoundPackage]:
    found = []
    for point in libraries.metadata.entry_points(group=ENTRY_POINT_GROUP):
        version = point.dist.version if point.dist else ""
        try:
            package = point.load()
            if not isinstance(package, Package):
                raise TypeError(f"{point.value} is not a Package")
            found.append(FoundPackage(point.name, version, package))
        except Exception as error:  # a broken package must not keep Pukeko from starting
            fault = f"{point.name} could not be loaded: {type(error).__name__}: {error}"
            found.append(FoundPackage(point.name, version, Package("Broken package", fault, ()), fault))
    return sorted(found, key=lambda each: each.name.casefold())
