"""Ways to reduce the forms of a word to one stem."""

from core.scheme.kinds.text import Stemmer
from core.scheme.options import text
from core.support import libraries
from core.support.errors import did_you_mean, shortened


class NullStemmer(Stemmer):
    """Leaves every word as it is."""

    full_name = "weka.core.stemmers.NullStemmer"

    def stems(self, words: list[str]) -> list[str]:
        return words


class SnowballStemmer(Stemmer):
    """Strips endings, so that connect, connected and connection all count as connect.

    A stem need not be a word: ponies gives poni. The rules are written for small letters, so turn on lowerCaseTokens.

    The algorithms are those of the Snowball project. The default is after M. F. Porter (1980), "An algorithm for
    suffix stripping".
    """

    full_name = "weka.core.stemmers.SnowballStemmer"

    stemmer: str = text("-S", "porter", common=True, help="The algorithm: porter, or a language such as french.")

    def conflict(self) -> str | None:
        known = libraries.snowballstemmer.algorithms()
        if self.stemmer in known:
            return None
        hint = did_you_mean(self.stemmer, known) or f" Choose from {', '.join(known)}."
        return f"There is no Snowball stemmer (-S) named '{shortened(self.stemmer)}'.{hint}"

    def stems(self, words: list[str]) -> list[str]:
        return list(libraries.snowballstemmer.stemmer(self.stemmer).stemWords(words))
