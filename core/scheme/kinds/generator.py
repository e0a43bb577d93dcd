"""A generator makes up a data set from a seed."""

import dataclasses
import re
import zlib
from abc import ABC, abstractmethod
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from core.compat.numbers import rounded
from core.compat.quoting import quoted
from core.compat.random import JavaRandom
from core.dataset.attribute import Attribute
from core.dataset.table import Dataset
from core.formats.arff_writer import EVERY_DECIMAL, WEKA_DECIMALS, header_text, row_texts
from core.scheme.base import Scheme
from core.scheme.command_text import join_arguments
from core.scheme.irregular_options import End
from core.scheme.limits import MOST_CELLS
from core.scheme.option_types import Option
from core.scheme.options import integer, switch, text
from core.support import progress
from core.support.arrays import Floats

_SPAN_DECIMALS = 2
_LONGEST_NAME = 40


class Draft(NamedTuple):
    """What a generator draws. The comments, line by line and without their `%`, tell the truth behind the rows."""

    attributes: Sequence[Attribute]
    columns: Floats
    prologue: Sequence[str] = ()
    epilogue: Sequence[str] = ()


class Generated(NamedTuple):
    data: Dataset
    opening: str
    closing: str
    """The comments before and after the data."""

    def text(self, with_header: bool = True) -> str:
        """With its header, this is an ARFF file."""
        header = header_text(self.data) + "\n" if with_header else ""
        return "".join([self.opening, "\n", header, *row_texts(self.data, WEKA_DECIMALS), self.closing, "\n"])


class Generator(Scheme, ABC):
    relation_name: str = text("-r", help="The name of the data set. If empty, it is made from the options.")
    debug: bool = switch("-d", inert=True, help="Pukeko has no extra output to give.")
    seed: int = integer("-S", 1, common=True, help="The same seed and options always give the same data.")

    @abstractmethod
    def _draw(self, random: JavaRandom) -> Draft: ...

    @abstractmethod
    def _shape(self) -> tuple[int, int]:
        """The most rows that there can be, and the number of attributes."""

    @property
    def prints_header(self) -> bool:
        """Whether Weka's command line prints the ARFF header before the rows."""
        return True

    def conflict(self) -> str | None:
        rows, attributes = self._shape()
        if rows * attributes <= MOST_CELLS:
            return None
        return (
            f"That is up to {rows:,} rows of {attributes:,} values each, and Pukeko generates at most "
            f"{MOST_CELLS:,} values. Ask for fewer rows or attributes."
        )

    def generate(self) -> Generated:
        """The last attribute is the class, as in a file that is opened."""
        with np.errstate(all="ignore"):  # what is undefined is a missing value
            draft = self._draw(JavaRandom(self.seed))
        words = self._echoed_arguments()
        relation = self.relation_name or self.full_name + "_".join(words).replace(" ", "_")
        data = Dataset.from_columns(relation, draft.attributes, np.ascontiguousarray(draft.columns, dtype=np.float64))
        opening = f"%% Commandline%% {self.full_name} {join_arguments(words)}%" + _comment("Prologue", draft.prologue)
        return Generated(data.with_class(-1), opening, _comment("Epilogue", draft.epilogue))

    @property
    def data_name(self) -> str:
        """A short name for a file, which differs if the options do: results are compared by their data's name."""
        whole = (self.short_name() + self.changes).replace(" ", "")
        name = re.sub(r"[^\w.-]+", "", whole)[:_LONGEST_NAME]
        return name if name == whole else f"{name}-{zlib.crc32(whole.encode(errors='replace')):08x}"

    @classmethod
    def options(cls) -> tuple[Option, ...]:
        """Unlike other schemes, a generator lists the options that it inherits first."""
        by_field = {option.field: option for option in super().options()}
        return tuple(by_field[field.name] for field in dataclasses.fields(cls))

    def arguments(self, only_changed: bool = False) -> list[str]:
        return self._arguments(only_changed, EVERY_DECIMAL)

    def _echoed_arguments(self) -> list[str]:
        """As Weka repeats them in its output, where spans are rounded, and so may not give the same data again."""
        words = self._arguments(False, _SPAN_DECIMALS)
        return ["-r", quoted(self.relation_name), *words[2:]] if self.relation_name else words

    def _arguments(self, only_changed: bool, span_decimals: int) -> list[str]:
        changed = {option.field for option in self.options() if self.value_of(option) != option.default}
        words: list[str] = []
        for option in self.options():
            is_listed = not only_changed and (option.listed is None or option.listed(self))
            if isinstance(option, End) and option.lower:
                if is_listed or changed & {option.lower, option.field}:
                    ends = (getattr(self, field) for field in (option.lower, option.field))
                    words += [option.flag, "..".join(rounded(each, span_decimals) for each in ends)]
            elif is_listed or option.field in changed:
                words += option.arguments(self.value_of(option))
        return words


def _comment(title: str, lines: Sequence[str]) -> str:
    """Weka leaves out the line breaks around the title and at the end."""
    return f"%% {title}%" + "\n".join(f"% {line}".rstrip() for line in lines) + "%" if lines else ""


def generated_with_text(generator: Generator, wants_text: bool, with_header: bool = True) -> tuple[Dataset, str]:
    """The data and, if it is wanted, its text with the comments."""
    share = 0.4 if wants_text else 1
    with progress.stage(0, share, "Generating"):
        generated = generator.generate()
    with progress.stage(share, 1, "Writing"):
        return generated.data, generated.text(with_header) if wants_text else ""
