"""Legends, drawn with matplotlib."""

from matplotlib.patches import Patch

from core.figures.colours import Key


def swatches(key: Key) -> list[Patch]:
    # matplotlib leaves out a label that starts with an underscore, hence the space.
    return [Patch(facecolor=colour, label=f" {text}") for text, colour in key]
