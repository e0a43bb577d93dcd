"""The parser of commands whose flags are Pukeko's own, with two dashes."""

import argparse
from typing import NoReturn

from core.support.errors import OptionError


class Parser(argparse.ArgumentParser):
    def __init__(self, usage: str, about: str) -> None:
        # A short form of a flag would become a promise, which a new flag could then break.
        layout = argparse.RawDescriptionHelpFormatter
        super().__init__(usage=usage, description=about, formatter_class=layout, allow_abbrev=False)

    def error(self, message: str) -> NoReturn:
        raise OptionError(f"{message[0].upper()}{message[1:]}.\n{self.format_usage().strip()}")
