"""How much memory a job can have, so that one that would outgrow it is refused before it starts."""

from core.support import libraries


def available_memory() -> int:
    """The bytes that can be had now, without swapping."""
    return libraries.psutil.virtual_memory().available


def size_text(size: float) -> str:
    """A number of bytes as `350 MB` or `7.5 GB`."""
    return f"{size / 1e6:,.0f} MB" if size < 1e9 else f"{size / 1e9:,.1f} GB"
