"""RenameRelation: the filter that changes only the name of the data."""

from enum import Enum

from core.compat.patterns import compiled, replaced
from core.dataset.table import Dataset
from core.scheme.capabilities import Capabilities
from core.scheme.kinds.filter import Conversion, Filter, unchanged
from core.scheme.options import switch, text, word_choice


class Modification(Enum):
    REPLACE = "REPLACE"
    PREPEND = "PREPEND"
    APPEND = "APPEND"
    REGEX = "REGEX"


class RenameRelation(Filter):
    """Changes the name of the relation, and nothing else.

    Every other filter adds its own name to that of the relation. Use this one last, to get a short name back before
    you save the data.
    """

    full_name = "weka.filters.RenameRelation"
    capabilities = Capabilities(attribute_weights=True)

    mod_type: Modification = word_choice(
        "-mod-type",
        dict(Modification.__members__),
        Modification.REPLACE,
        common=True,
        help="Whether the text replaces the name, goes before it, goes after it, or replaces what regexMatch finds.",
    )
    modification_text: str = text(
        "-modify", "change me", common=True, help="The new text. With REGEX, $1 is the first bracketed part found."
    )
    regex_match: str = text("-find", r"([\s\S]+)", help="With REGEX, the pattern to look for in the name.")
    replace_all: bool = switch("-replace-all", help="With REGEX, replace every match, not just the first.")

    def __post_init__(self) -> None:
        super().__post_init__()
        if self.mod_type is Modification.REGEX:
            compiled(self.regex_match)

    def _learn(self, data: Dataset) -> Conversion:
        return unchanged

    def _relation(self, data: Dataset) -> str:
        match self.mod_type:
            case Modification.REPLACE:
                return self.modification_text
            case Modification.PREPEND:
                return self.modification_text + data.relation
            case Modification.APPEND:
                return data.relation + self.modification_text
            case Modification.REGEX:
                return replaced(self.regex_match, self.modification_text, data.relation, self.replace_all)
