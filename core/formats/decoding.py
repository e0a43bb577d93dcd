"""Bytes as text."""

from core.support import libraries

PLAIN_SPACES = dict.fromkeys(map(ord, "\xa0\u2002\u2003\u2007\u2009\u202f"), " ") | dict.fromkeys([0x200B, 0xFEFF], "")
"""For `str.translate`. Text from web pages has spaces that only look like the ordinary one, and some with no width."""

_FALLBACK = "windows-1252"
_FALLBACK_NOTE = (
    "The text is not UTF-8, and is read as Windows-1252. If some letters look wrong, save the file again as UTF-8: "
    'in Excel that is "CSV UTF-8", and in Notepad the Encoding under Save As.'
)


def decoded(content: bytes) -> str:
    return decoded_with_notes(content)[0]


def decoded_with_notes(content: bytes) -> tuple[str, tuple[str, ...]]:
    if not content:  # which the library would complain of on standard error
        return "", ()
    found = libraries.dammit.UnicodeDammit(content, user_encodings=["utf-8", _FALLBACK])
    is_unicode = (found.original_encoding or "").startswith(
        ("utf", "ascii")
    ) and not found.contains_replacement_characters
    return found.unicode_markup or "", () if is_unicode else (_FALLBACK_NOTE,)
