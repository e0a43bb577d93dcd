"""Bytes as text."""


def decoded(content: bytes) -> str:
    from bs4.dammit import UnicodeDammit  # slow to import

    if not content:  # which the library would complain of on standard error
        return ""
    return UnicodeDammit(content, user_encodings=["utf-8", "windows-1252"]).unicode_markup or ""
