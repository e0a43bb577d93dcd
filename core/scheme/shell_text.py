"""Command lines as a shell wants them."""

import os
import re
import shlex
import subprocess
from collections.abc import Sequence


def shell_line(words: Sequence[str]) -> str:
    """For this system: a Unix shell, or Command Prompt."""
    return command_prompt_line(words) if os.name == "nt" else shlex.join(words)


def command_prompt_line(words: Sequence[str]) -> str:
    """Command Prompt reads the line first, and acts on ^ & | < > ( ) and %. The program then splits what is left."""
    return " ".join(map(_for_command_prompt, words))


def _for_command_prompt(word: str) -> str:
    quoted = subprocess.list2cmdline([word])
    if not re.search(r"[\^&|<>()%!]", word) and '"' not in word:
        return quoted
    if not re.search(r'["%!]', word):  # quotes are protection enough
        return subprocess.list2cmdline([f" {word}"]).replace('" ', '"', 1)
    return re.sub(r'[\^&|<>()%!"]', r"^\g<0>", quoted)
