"""Legends, drawn with matplotlib."""

from matplotlib import rcParams
from matplotlib.patches import Patch

from core.figures.colours import Key


def swatches(key: Key) -> list[Patch]:
    # matplotlib leaves out a label that starts with an underscore, hence the space.
    return [Patch(facecolor=colour, label=f" {text}") for text, colour in key]


def ink() -> str:
    """The colour of text in the picture that is being drawn."""
    return str(rcParams["text.color"])


def ground() -> str:
    return str(rcParams["axes.facecolor"])
