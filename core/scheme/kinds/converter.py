"""Weka's loaders and savers, by which the command line turns one format into another."""

from abc import ABC, abstractmethod

from core.dataset.table import Dataset
from core.formats.opening import read_file
from core.formats.reading import ImportSettings, Reading
from core.scheme.base import Scheme
from core.support.errors import OptionError


class Loader(Scheme):
    def read(self, name: str, settings: ImportSettings) -> Reading:
        """As everywhere, it is the file's content that says how it is read."""
        return read_file(self._given(name), settings)

    def _given(self, name: str) -> str:
        if not name:
            raise OptionError(f"Name the file to read, as in: pukeko run {self.short_name()} FILE")
        return name


class Saver(Scheme, ABC):
    @abstractmethod
    def write(self, data: Dataset, path: str) -> tuple[str, str]:
        """Saves to `path`, if there is one. Gives the text to print otherwise, and what the format could not hold."""
