"""The one list of schemes: those built in, and those of packages."""

import re
from collections.abc import Callable, Iterable, Sequence
from functools import cached_property
from importlib import import_module
from typing import TypeVar, cast

from core.scheme.base import Family, Scheme
from core.scheme.lacking import lacking_message
from core.scheme.packages import Entry, FoundPackage, discover_packages
from core.support.errors import OptionError, did_you_mean, listed, shortened
from core.support.settings import Settings

_Scheme = TypeVar("_Scheme", bound=Scheme)
_INSTALLED, _NOT_INSTALLED = "installed", "not installed"
_FIRST_CLAIM = (Family.CLASSIFIER, Family.FILTER)
"""To a name that several kinds have: BayesNet is not the generator, nor PrincipalComponents the evaluator."""


class NotInstalledError(OptionError):
    def __init__(self, path: str, package: str) -> None:
        super().__init__(path, package)
        self.path = path
        self.package = package

    def __str__(self) -> str:
        return (
            f"{self.path} is in the package {self.package}, which is not installed yet. Install it under "
            f"Tools, Package manager, or with: pukeko packages install {self.package}"
        )


class Registry:
    """Finds schemes by name. Without `settings` every package counts as installed, which suits scripts."""

    def __init__(
        self, settings: Settings | None = None, discover: Callable[[], list[FoundPackage]] = discover_packages
    ) -> None:
        self._built_in = built_in_entries()
        self._settings = settings
        self._discover = discover

    # Schemes

    def entries(self, *families: Family) -> list[Entry]:
        """Every scheme of these families, or of all, whether its package is installed or not."""
        everything = [*self._built_in, *(entry for found in self.packages for entry in found.package.schemes)]
        return _of_families(everything, families)

    def missing_package(self, entry: Entry) -> str | None:
        """The package that must be installed before the scheme can be used, if any."""
        if entry in self._built_in:
            return None
        owner = next(found.name for found in self.packages if entry in found.package.schemes)
        return None if self.is_installed(owner) else owner

    def find(self, name: str, *families: Family) -> Entry:
        """By full name, by its end (`trees.J48`, `j48`), or by an alias (`C4.5`)."""
        matches = _named(name, _of_families(self._built_in, families)) or _named(name, self.entries(*families))
        matches = _of_families(matches, _FIRST_CLAIM) or matches
        if len(matches) > 1:
            raise OptionError(f"'{name}' could mean {listed([entry.path for entry in matches])}. Give the longer name.")
        if not matches:
            if lacking := lacking_message(name, *families):
                raise OptionError(lacking)
            noun = " or ".join(family.noun for family in families) or "scheme"
            short_names = [entry.path.rpartition(".")[2] for entry in self.entries(*families)]
            hint = did_you_mean(name.rpartition(".")[2], short_names)
            raise OptionError(f"Pukeko has no {noun} named '{shortened(name, 90)}'.{hint}")
        return matches[0]

    def load(self, name: str, *families: Family) -> type[Scheme]:
        entry = self.find(name, *families)
        if package := self.missing_package(entry):
            raise NotInstalledError(entry.path, package)
        return entry.load()

    def package_needed_by(self, scheme: Scheme) -> NotInstalledError | None:
        """For a scheme that was chosen before its package was uninstalled."""
        entry = self.find(scheme.full_name)
        package = self.missing_package(entry)
        return NotInstalledError(entry.path, package) if package else None

    def search(self, query: str, family: Family) -> list[Entry]:
        """The schemes whose path or aliases hold every word of the query, however it is punctuated."""
        words = [_letters(word) for word in re.split(r"[\s>/]+|\.(?!\d)", query)]
        return [
            entry
            for entry in self.entries(family)
            if all(any(word in _letters(text) for text in _search_texts(entry, query)) for word in words)
        ]

    # Packages

    @cached_property
    def packages(self) -> list[FoundPackage]:
        return self._discover()

    def package(self, name: str) -> FoundPackage:
        for found in self.packages:
            if found.name.casefold() == name.casefold():
                return found
        names = [found.name for found in self.packages]
        raise OptionError(f"There is no package '{shortened(name)}'. Available: {listed(names, 10) or 'none'}.")

    def is_installed(self, name: str) -> bool:
        return self._settings is None or self._settings.text(_setting(name)) == _INSTALLED

    def status(self, found: FoundPackage) -> str:
        return "broken" if found.fault else _INSTALLED if self.is_installed(found.name) else _NOT_INSTALLED

    def set_installed(self, name: str, installed: bool) -> None:
        """Switch a package on or off for this user. Nothing is downloaded or deleted."""
        found = self.package(name)
        if installed and found.fault:
            raise OptionError(found.fault)
        if self._settings is not None:
            self._settings.store(_setting(found.name), _INSTALLED if installed else _NOT_INSTALLED)


def built_in_entries() -> Sequence[Entry]:
    """The catalogue is loaded by name, as a package is, so that no layer depends on the algorithms."""
    return cast(Sequence[Entry], import_module("core.algorithms.catalogue").BUILT_IN)


def built_in(name: str, base: type[_Scheme], **options: object) -> _Scheme:
    """The built-in scheme that has this name and this base class, with some of its options set by field."""
    (found,) = (kind for entry in _named(name, built_in_entries()) if issubclass(kind := entry.load(), base))
    return found(**options)


def _setting(package: str) -> str:
    """One for each package, so that a student's choice hides the classroom's for that package alone."""
    return f"package {package}"


def _of_families(entries: Iterable[Entry], families: Sequence[Family]) -> list[Entry]:
    return [entry for entry in entries if not families or entry.family in families]


def _named(name: str, entries: Iterable[Entry]) -> list[Entry]:
    wanted = "." + re.sub(r"\s*>\s*", ".", name).casefold()

    def matches(entry: Entry) -> bool:
        folder = entry.full_name.rpartition(".")[0]
        names = [entry.full_name, *(f"{folder}.{alias}" for alias in entry.aliases)]
        return any(f".{known}".casefold().endswith(wanted) for known in names)

    return list(filter(matches, entries))


def _search_texts(entry: Entry, query: str) -> list[str]:
    # Every full name has "classifiers" or "filters" in it, so it only counts when a full name is being typed.
    return [entry.full_name if query.startswith(("weka.", "classifiers.", "filters.")) else entry.path, *entry.aliases]


def _letters(text: str) -> str:
    return re.sub(r"[\W_]", "", text).casefold()
