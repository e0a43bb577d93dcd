"""Bytes as text."""

from core.support import libraries


def decoded(content: bytes) -> str:
    if not content:  # which the library would complain of on standard error
        return ""
    return libraries.dammit.UnicodeDammit(content, user_encodings=["utf-8", "windows-1252"]).unicode_markup or ""
