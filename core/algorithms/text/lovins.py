"""Lovins' stemmer. The endings in `lovins.txt`, each line under its condition, and the rules here are her paper's."""

import re
from functools import cache
from importlib import resources

from core.scheme.kinds.text import Stemmer

_LONGEST_ENDING = 11
_SHORTEST_STEM = 2
_CONDITIONS = {
    "A": "",
    "B": "...",
    "C": "....",
    "D": ".....",
    "E": "[^e]",
    "F": "..[^e]",
    "G": "..f",
    "H": "t|ll",
    "I": "[^oe]",
    "J": "[^ae]",
    "K": "..[li]|u.e",
    "L": "[^uxs]|os",
    "M": "[^acem]",
    "N": "....|[^s]..",
    "O": "[li]",
    "P": "[^c]",
    "Q": "..[^ln]",
    "R": "[nr]",
    "S": "dr|[^t]t",
    "T": "s|[^o]t",
    "U": "[lmnr]",
    "V": "c",
    "W": "[^su]",
    "X": "[li]|u.e",
    "Y": "in",
    "Z": "[^f]",
    "AA": "[dflt]|[pt]h|[eo]r|es",
    "BB": "...(?<!met)(?<!ryst)",
    "CC": "l",
}
"""How the stem must end, for an ending to be removed."""

_DOUBLED = re.compile(r"([bdglmnprst])\1$")
_RESPELLINGS = [
    (re.compile(f"{old}$"), new)
    for old, new in re.findall(
        r"(\S+) > (\w+)",
        """
        iev > ief    uct > uc     umpt > um    rpt > rb     urs > ur     istr > ister   metr > meter   olv > olut
        bex > bic    dex > dic    pex > pic    tex > tic    ax > ac      ex > ec        ix > ic        lux > luc
        uad > uas    vad > vas    cid > cis    lid > lis    erid > eris  pand > pans    end > ens      ond > ons
        lud > lus    rud > rus    mit > mis    ert > ers    yt > ys      yz > ys
        (?<![aio])ul > l          (?<![pt])her > hes        (?<!n)et > es
        """,
    )
]


class LovinsStemmer(Stemmer):
    """Removes the longest of 294 endings, and then respells the stem, so that absorption and absorbing meet in absorb.

    It cuts harder than Porter's stemmer does, and turns every word into small letters.

    After J. B. Lovins (1968), "Development of a stemming algorithm".
    """

    full_name = "weka.core.stemmers.LovinsStemmer"

    def stems(self, words: list[str]) -> list[str]:
        return list(map(_stem, words))


class IteratedLovinsStemmer(Stemmer):
    """Applies Lovins' stemmer again and again, until the word no longer changes."""

    full_name = "weka.core.stemmers.IteratedLovinsStemmer"

    def stems(self, words: list[str]) -> list[str]:
        return list(map(_iterated_stem, words))


def _stem(word: str) -> str:
    word = word.lower()
    if len(word) <= _SHORTEST_STEM:
        return word
    for length in range(min(_LONGEST_ENDING, len(word) - _SHORTEST_STEM), 0, -1):
        condition = _endings().get(word[-length:])
        if condition and condition.search(word[:-length]):
            word = word[:-length]
            break
    word = _DOUBLED.sub(r"\1", word)
    return next((old.sub(new, word) for old, new in _RESPELLINGS if old.search(word)), word)


def _iterated_stem(word: str) -> str:
    seen = set()
    while len(word) > _SHORTEST_STEM and word not in seen:
        seen.add(word)
        word = _stem(word)
    return word


@cache
def _endings() -> dict[str, re.Pattern[str]]:
    lines = map(str.split, resources.files(__package__).joinpath("lovins.txt").read_text(encoding="utf-8").splitlines())
    return {ending: re.compile(f"(?:{_CONDITIONS[name]})$") for name, *endings in lines for ending in endings}
