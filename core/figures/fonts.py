"""Finding fonts for the letters that matplotlib's own font lacks, such as Chinese ones."""

from collections.abc import Iterable
from contextlib import suppress

from matplotlib import font_manager, ft2font


def fonts_with(letters: Iterable[int]) -> list[str]:
    """Installed families that have these code points between them. Plain sans-serif faces come first."""
    wanted = set(letters)
    found = []
    entries = sorted(font_manager.fontManager.ttflist, key=lambda each: ("Sans" not in each.name, each.weight != 400))
    for entry in entries:
        if not wanted:
            break
        with suppress(OSError, RuntimeError):  # the file has gone, or is no outline font
            font = ft2font.FT2Font(entry.fname)
            if font.scalable and "Last Resort" not in entry.name and (has := set(filter(font.get_char_index, wanted))):
                found.append(entry.name)
                wanted -= has
    return found
