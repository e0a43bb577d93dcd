"""Lists of words that are too common to say anything about a text."""

from pathlib import Path

from core.formats.files import read_text
from core.scheme.kinds.text import BLANKS, StopwordsHandler
from core.scheme.options import file_name
from core.support.errors import OptionError


class Null(StopwordsHandler):
    """Has no stop words, so that every word counts."""

    full_name = "weka.core.stopwords.Null"

    def words(self) -> set[str]:
        return set()


class Rainbow(StopwordsHandler):
    """Leaves out common English words such as the, of and which. Older handouts call this useStoplist.

    The list also has not, never and best, which may matter if the texts are opinions.

    It is that of the SMART retrieval system, by G. Salton and C. Buckley, as shipped with python-rake.
    """

    full_name = "weka.core.stopwords.Rainbow"

    def words(self) -> set[str]:
        return _words_in(Path(__file__).with_name("rainbow.txt"))


class WordsFromFile(StopwordsHandler):
    """Leaves out the words that a file lists, one on each line.

    Write them in small letters: they then match in any case, and a word with a capital never matches. A line that
    starts with # is a comment.
    """

    full_name = "weka.core.stopwords.WordsFromFile"

    stopwords: str = file_name("-stopwords", common=True, help="The file of stop words.")

    def words(self) -> set[str]:
        if not self.stopwords:
            raise OptionError("WordsFromFile has no file to read. Name one in its option stopwords (-stopwords).")
        return _words_in(Path(self.stopwords).expanduser())


def _words_in(path: Path) -> set[str]:
    lines = (line.strip(BLANKS) for line in read_text(path).splitlines())
    return {line for line in lines if not line.startswith("#")}
