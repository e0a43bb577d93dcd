"""Weka's way of quoting text, shared by ARFF files, prediction listings and option strings."""

import re

ESCAPES = {"\\": "\\\\", "'": "\\'", '"': '\\"', "%": "\\%", "\t": "\\t", "\n": "\\n", "\r": "\\r"}

_TABLE = str.maketrans(ESCAPES)
# Weka leaves control characters, a leading typographic quote and odd spaces bare, but then they would not read back.
_NEEDS_QUOTES = re.compile(r"""[\x00-\x20,{}\\'"%]|\A[‘’“”„\s\u200b\ufeff]|[\s\u200b\ufeff]\Z|\A\??\Z""")


def escaped(text: str) -> str:
    return text.translate(_TABLE)


def quoted(text: str) -> str:
    """The text as an ARFF token: in single quotes if it would not be read back whole without them."""
    return f"'{escaped(text)}'" if _NEEDS_QUOTES.search(text) else text
