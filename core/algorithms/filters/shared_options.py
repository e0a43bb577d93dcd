"""Options that several filters have.

They are not inherited, because each filter prints its options in an order of its own.
"""

from typing import Unpack

from core.dataset.ranges import tidy_range
from core.scheme.option_types import Text
from core.scheme.options import Details, attribute_range, declared, integer, switch


def attribute_indices(kind: str, default: str = "first-last", flag: str = "-R") -> str:
    return attribute_range(
        flag, default, common=True, help=f"The attributes to convert. Those that are not {kind} stay as they are."
    )


def invert_selection() -> bool:
    return switch("-V", help="Convert the attributes that are not listed.")


def ignore_class() -> bool:
    return switch("-unset-class-temporarily", common=True, help="Convert the class too, like any other attribute.")


def spread_attribute_weight() -> bool:
    return switch("-spread-attribute-weight", help="Where one attribute becomes several, share its weight among them.")


def make_binary() -> bool:
    return switch("-D", common=True, help="Make a two-valued attribute for each cut, which keeps the order.")


def use_bin_numbers() -> bool:
    return switch("-Y", help="Name the ranges B1of3, B2of3 and so on, not by their limits.")


def bin_range_precision() -> int:
    return integer("-precision", 6, least=0, most=300, help="Decimals in the names of the ranges.")


def binary_attributes_nominal() -> bool:
    return switch("-N", common=True, help="Make the new attributes nominal, with the labels f and t, not numeric.")


def transform_all_values() -> bool:
    return switch("-A", common=True, help="Treat an attribute with two labels like one with more.")


class NumberList(Text):
    """Rows or labels by number, written like a range of attributes."""

    accepts = "a list of numbers such as 1,3-5,last"

    def _valid(self, value: object) -> str:
        return tidy_range(super()._valid(value))


def number_list(flag: str, default: str, **details: Unpack[Details]) -> str:
    return declared(NumberList(flag=flag, default=default, **details), default)
