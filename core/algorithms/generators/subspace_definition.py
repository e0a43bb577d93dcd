"""One cluster of SubspaceCluster, as a line such as `-A 1-2 -D 0,1,5,9 -N 10..20 -I` defines it."""

import math
from typing import Any, NamedTuple

from core.compat.numbers import parse_number
from core.dataset.ranges import range_indices, tidy_range
from core.scheme.command_text import split_arguments
from core.scheme.irregular_options import span_ends
from core.scheme.option_types import Integer, Text
from core.support.errors import OptionError, shortened

RANDOM, GRID, GAUSSIAN = "-A", "-U", "-G"
TYPE_NAMES = {RANDOM: "Uniform Random", GRID: "Total Random", GAUSSIAN: "Gaussian"}
_SIZE = Integer(flag="-N", label="A cluster's number of rows", least=0)


class Definition(NamedTuple):
    type_flag: str = RANDOM
    attribute_range: str = "1"
    values_list: str = "1,10"
    min_rows: int = 1
    max_rows: int = 50
    is_integer: bool = False

    def __str__(self) -> str:
        sizes = f"-N {self.min_rows}..{self.max_rows}{' -I' if self.is_integer else ''}"
        return f"{self.type_flag} {self.attribute_range} -D {self.values_list} {sizes}"

    def attributes(self, count: int) -> list[int]:
        return sorted(set(range_indices(self.attribute_range, count)))

    @property
    def pairs(self) -> list[tuple[float, float]]:
        """For each attribute, low and high, or mean and deviation. Raises ValueError if they are not that."""
        numbers = [parse_number(each) for each in self.values_list.split(",")]
        if not all(map(math.isfinite, numbers)):
            raise ValueError(self.values_list)
        return list(zip(numbers[::2], numbers[1::2], strict=True))


def parse_definition(line: str) -> Definition:
    def fault(cause: str) -> OptionError:
        return OptionError(f"In the cluster '{shortened(line)}', {cause}")

    given: dict[str, str] = {}
    words = iter(split_arguments(line))
    for flag in words:
        if flag not in (*TYPE_NAMES, "-D", "-N", "-I"):
            raise fault(f"'{shortened(flag)}' is not a flag. A cluster is written like {Definition()}.")
        if flag in given:
            raise fault(f"{flag} is given twice.")
        given[flag] = flag if flag == "-I" else next(words, "").replace(" ", "")
        if not given[flag]:
            raise fault(f"{flag} needs a value after it.")
    usual = Definition()
    type_flag, *others = [flag for flag in TYPE_NAMES if flag in given] or [usual.type_flag]
    if others:
        raise fault("only one of -A, -U and -G can be given.")
    try:
        attributes = tidy_range(given.get(type_flag, usual.attribute_range))
    except ValueError:
        raise fault(f"{type_flag} needs attribute numbers, such as 1,3-5.") from None
    least, most = map(_SIZE.parse, span_ends(given["-N"])) if "-N" in given else (usual.min_rows, usual.max_rows)
    definition = Definition(type_flag, attributes, given.get("-D", usual.values_list), least, most, "-I" in given)
    try:
        pairs = definition.pairs
    except ValueError:
        raise fault("-D needs two numbers for each attribute, with commas between them.") from None
    if type_flag != GAUSSIAN and any(low > high for low, high in pairs):
        raise fault("each pair of numbers after -D must have the lower first.")
    return definition


class DefinitionText(Text):
    accepts = f"a cluster such as {Definition()}"

    def _valid(self, value: Any) -> str:
        return str(parse_definition(super()._valid(value)))
