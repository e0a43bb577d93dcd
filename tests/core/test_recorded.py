"""Command lines on our samples, against what Weka 3.9.7 printed for them."""

from pathlib import Path

import pytest

from core.cli.main import main
from core.scheme.command_text import split_arguments
from tests.support import stable_lines

RECORDED = Path(__file__).parents[1] / "recorded"
COMMANDS = {
    f"{listing.parent.name}/{name}": command
    for listing in sorted(RECORDED.glob("*/commands.txt"))
    for name, command in (line.split(" ", 1) for line in listing.read_text(encoding="utf-8").splitlines())
}


@pytest.mark.parametrize("name", COMMANDS)
def test_prints_what_weka_prints(name, capsys):
    assert main(["run", *split_arguments(COMMANDS[name])]) == 0
    assert stable_lines(capsys.readouterr().out) == stable_lines((RECORDED / f"{name}.txt").read_text(encoding="utf-8"))
