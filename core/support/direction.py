"""Keeping a formula from left to right when a name in it is written from right to left, as in Arabic or Hebrew."""

import re

MARK = "\N{LEFT-TO-RIGHT MARK}"

_LETTER = "[\u0590-\u08ff\ufb1d-\ufdff\ufe70-\ufefc]"
_NAME = re.compile(rf"{_LETTER}(?:[ \d_.,\u200c\u200d-]{{0,3}}{_LETTER})*+")


def isolated(text: str) -> str:
    """With an unseen mark on each side of such a name. Without them, `NAME <= 1.46` shows as `1.46 => NAME`."""
    return text if text.isascii() else _NAME.sub(rf"{MARK}\g<0>{MARK}", text)
