"""One colour for each class, the same in every picture, on screen and saved."""

from colorsys import hls_to_rgb
from typing import NamedTuple

from core.support.errors import shortened

Key = list[tuple[str, str]]
"""A legend: pairs of a text and a colour."""

MOST_KEY_ENTRIES = 24

# Blue, red and cyan come first, as in handouts. The cyan is greenish, or it would pass for a second blue.
_CLASS_COLOURS = (
    *("#2f6fce", "#dd5a1f", "#2ed3bc", "#f0bf2e", "#cc79a7", "#7a4bb3", "#2d7d3a", "#8c6d3f"),
    *("#a6d96a", "#a8233f", "#1a6b75", "#ffad8f", "#b5b2f2", "#6f7d1c", "#ee4fc0", "#8fd0f5"),
    *("#46519c", "#d9cf9a", "#b87400"),
)

INK, FAINT = "#1d2130", "#8b91a1"
"""For the text and the lines of saved pictures."""


class Inks(NamedTuple):
    """The colours of a drawn picture."""

    text: str
    ground: str


ON_PAPER = Inks(INK, "#ffffff")

NO_CLASS = "#8b91a1"
"""For rows whose class is missing, and for all rows when the class is not nominal."""

MISSING_OPACITY = 0.16
"""Of the band, in the colour `NO_CLASS`, behind the rows that lack a value on an axis."""

SCALE = ("#2f6fce", "#8f9fb0", "#f08a1c")
"""From the lowest value to the highest: blue to orange, as handouts describe it."""


def class_colour(code: int) -> str:
    if code < len(_CLASS_COLOURS):
        return _CLASS_COLOURS[code]
    golden_turn = code * 0.618034 % 1  # keeps neighbouring hues far apart
    return "#" + "".join(f"{round(255 * part):02x}" for part in hls_to_rgb(golden_turn, 0.45 + code % 3 * 0.1, 0.6))


def class_key(labels: tuple[str, ...]) -> Key:
    key = [(shortened(label, 32), class_colour(code)) for code, label in enumerate(labels[:MOST_KEY_ENTRIES])]
    return key + ([(f"and {len(labels) - len(key)} more", "#00000000")] if len(labels) > len(key) else [])
