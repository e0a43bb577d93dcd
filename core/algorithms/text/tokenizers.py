"""Ways to cut a text into tokens."""

import re
import warnings
from functools import cached_property

from core.compat.quoting import ESCAPES
from core.scheme.kinds.text import BLANKS, Tokenizer
from core.scheme.option_types import Option, Text
from core.scheme.options import declared, integer

_PUNCTUATION = " \r\n\t.,;:'\"()?!"
_UNESCAPED = {escape: character for character, escape in ESCAPES.items()}
_MADE_VISIBLE = str.maketrans({character: ESCAPES[character] for character in "\\\r\n\t"})


class _Characters(Text):
    """Text in which a tab or a line break is typed and shown as an escape."""

    accepts = "one character or more"

    def _valid(self, value: object) -> str:
        if not value:
            raise ValueError(value)
        return super()._valid(value)

    def _read(self, text: str) -> str:
        return re.sub(r"\\.", lambda pair: _UNESCAPED.get(pair[0], pair[0]), text)

    def text(self, value: str) -> str:
        return value.translate(_MADE_VISIBLE)

    def arguments(self, value: str) -> list[str]:
        return [self.flag, value]  # the command line does its own escaping


def _delimiters(explanation: str) -> str:
    option = _Characters(flag="-delimiters", default=_PUNCTUATION, common=True, help=explanation)
    return declared(option, _PUNCTUATION)


class WordTokenizer(Tokenizer):
    """Cuts a text into words at spaces and punctuation.

    "It's well-made" gives It, s and well-made, because an apostrophe is among the delimiters and a hyphen is not.
    """

    full_name = "weka.core.tokenizers.WordTokenizer"

    delimiters: str = _delimiters(r"The characters that separate words. Write \t for a tab and \n for a line break.")

    def tokens(self, text: str) -> list[str]:
        separator = self.delimiters[0]
        for delimiter in self.delimiters[1:]:  # quicker than a regular expression
            text = text.replace(delimiter, separator)
        return list(filter(None, text.split(separator)))


class AlphabeticTokenizer(Tokenizer):
    """Takes each run of the letters a to z and A to Z as a word.

    Anything else separates words: digits do, and so do letters with accents.
    """

    full_name = "weka.core.tokenizers.AlphabeticTokenizer"

    def tokens(self, text: str) -> list[str]:
        return re.findall("[a-zA-Z]+", text)


class _NGramSizes(Tokenizer):
    max_size: int = integer("-max", 3, least=1, label="NGramMaxSize", common=True, help="The largest n.")
    min_size: int = integer("-min", 1, least=1, label="NGramMinSize", common=True, help="The smallest n.")

    def conflict(self) -> str | None:
        if self.min_size > self.max_size:
            return f"NGramMinSize (-min) is {self.min_size}, so NGramMaxSize (-max) must be at least that."
        return None

    def _n_grams(self, length: int) -> list[slice]:
        """Every n-gram of an allowed size in a sequence of this length, longest first."""
        sizes = range(min(self.max_size, length), self.min_size - 1, -1)
        return [slice(start, start + size) for size in sizes for start in range(length - size + 1)]


class NGramTokenizer(_NGramSizes):
    """Takes every run of n neighbouring words as a token, so that "not good" can differ from "good".

    Runs go across punctuation. The stemmer and the stop words see a whole run as one word.
    """

    full_name = "weka.core.tokenizers.NGramTokenizer"

    delimiters: str = _delimiters("What separates words, as between a regular expression's brackets: 0-9 is any digit.")

    @classmethod
    def options(cls) -> tuple[Option, ...]:
        delimiters, *sizes = super().options()
        return (*sizes, delimiters)

    def conflict(self) -> str | None:
        try:
            self.tokens("")
        except re.error:
            return (
                f"delimiters (-delimiters) cannot be read as the regular expression [{self.delimiters}]. "
                "Put a backslash before any of [ ] ^ - that stands for itself."
            )
        return super().conflict()

    def tokens(self, text: str) -> list[str]:
        words = list(filter(None, self._separator.split(text)))
        return [" ".join(words[run]).strip(BLANKS) for run in self._n_grams(len(words))]

    @cached_property
    def _separator(self) -> re.Pattern[str]:
        with warnings.catch_warnings(action="ignore", category=FutureWarning):  # about [[ and --
            return re.compile(f"[{self.delimiters}]", re.ASCII)


class CharacterNGramTokenizer(_NGramSizes):
    """Takes every run of n neighbouring characters as a token, spaces included.

    This suits telling languages apart, and text with many spelling mistakes.
    """

    full_name = "weka.core.tokenizers.CharacterNGramTokenizer"

    def tokens(self, text: str) -> list[str]:
        """By where they start, and then by length. Some models list their words in this order."""
        return [text[run] for run in sorted(self._n_grams(len(text)), key=lambda run: (run.start, run.stop))]
