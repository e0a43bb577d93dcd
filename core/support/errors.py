"""The errors that Pukeko raises on purpose. Their messages are written for students."""

import difflib
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager


class PukekoError(Exception):
    """Something that the user can put right. The message names the cause."""


class DataError(PukekoError):
    """A file or a value cannot be read, or the data does not suit the job."""


class OptionError(PukekoError):
    """A scheme's name or one of its options is not valid."""


def failure_message(error: BaseException) -> str:
    """What to tell the user about any exception, in place of a traceback."""
    if isinstance(error, PukekoError):
        return str(error)
    if isinstance(error, MemoryError):
        return "There is not enough memory for this. Try fewer rows or attributes, or close other programs."
    return f"Pukeko met a fault that it did not expect: {type(error).__name__}: {error}"


def nearest(word: str, choices: Iterable[str]) -> str | None:
    """The choice that `word` is most likely a slip for, if any is close."""
    by_folded = {choice.casefold(): choice for choice in choices}
    matches = difflib.get_close_matches(word.casefold(), by_folded, n=1, cutoff=0.6)
    return by_folded[matches[0]] if matches else None


def did_you_mean(word: str, choices: Iterable[str]) -> str:
    """A sentence to append to a message, or nothing if no choice is close."""
    match = nearest(word, choices)
    return "" if match is None else f" Did you mean '{match}'?"


def shortened(text: str, limit: int = 60) -> str:
    return text if len(text) <= limit else text[: limit - 1] + "…"


def listed(names: Sequence[str], limit: int = 4) -> str:
    """`a, b and c`; past the limit, `a, b, c, d and 12 more`."""
    shown = [shortened(name) for name in names[:limit]]
    if len(names) > limit:
        shown.append(f"{len(names) - limit} more")
    return " and ".join(filter(None, [", ".join(shown[:-1]), *shown[-1:]]))


def counted(count: int, noun: str, plural: str = "") -> str:
    return f"{count} {noun if count == 1 else plural or noun + 's'}"


@contextmanager
def needing(extra: str) -> Iterator[None]:
    """Around the imports of an optional library."""
    try:
        yield
    except ModuleNotFoundError as error:
        advice = f'In Pukeko\'s folder, run: pip install ".[{extra}]"'
        raise ModuleNotFoundError(
            f"This needs {error.name}, which is not installed. {advice}", name=error.name
        ) from None
