"""Add the names and flags of new schemes and commands to those that every later release must accept.

    python -m scripts.record_flags

It only ever adds to tests/stored/flags.txt. Never take out a word that has been released.
"""

import re
from collections.abc import Iterator
from pathlib import Path

from core import cli
from core.cli.commands import RUNNABLE, command_type
from core.cli.compare import CompareCommand
from core.cli.main import OWN_COMMANDS
from core.scheme.option_types import FlagOption
from core.scheme.options import Configurable
from core.scheme.packages import Entry
from core.scheme.registry import Registry
from core.support.errors import OptionError

FILE = Path(__file__).parents[1] / "tests" / "stored" / "flags.txt"
Words = dict[str, set[str]]


def accepted() -> Words:
    """For each command and scheme, its flags and its short names. A flag that takes a value ends in `=`."""
    registry, words = Registry(), {"compare": set(_flags(CompareCommand))}
    for verb in OWN_COMMANDS:
        words[verb] = set(re.findall(r"^  (--[a-z-]+)", getattr(cli, verb).parser().format_help(), re.MULTILINE))
    for verb in ("run", "explain"):
        for family in RUNNABLE:
            if command := command_type(verb, family):
                words[f"{verb} {family.noun}"] = set(_flags(command))
    for entry in registry.entries():
        if entry.target.startswith("core."):  # not someone else's package
            words[entry.full_name] = {*_flags(entry.load()), *_names(entry, registry)}
    return words


def promised() -> Words:
    lines = (line.partition(":") for line in FILE.read_text(encoding="utf-8").splitlines())
    return {owner: set(words.split()) for owner, _, words in lines}


def _flags(owner: type[Configurable]) -> Iterator[str]:
    return (flag + ("" if isinstance(each, FlagOption) else "=") for each in owner.options() for flag in each.flags)


def _names(entry: Entry, registry: Registry) -> Iterator[str]:
    """A new scheme of the same name would make one of these ambiguous."""
    for name in (entry.path, entry.full_name.rpartition(".")[2], *entry.aliases):
        try:
            if " " not in name and registry.find(name) == entry:
                yield name
        except OptionError:
            continue


if __name__ == "__main__":
    old, new = promised(), accepted()
    both = {owner: old.get(owner, set()) | new.get(owner, set()) for owner in sorted(old | new)}
    FILE.write_text("".join(f"{owner}: {' '.join(sorted(words))}\n" for owner, words in both.items()), encoding="utf-8")
