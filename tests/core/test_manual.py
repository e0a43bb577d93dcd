"""The examples in the README and the manual work. Those of packages.md are in test_outside_package.py."""

import ast
import re
import shlex
from pathlib import Path

import pukeko
import pytest

from core.cli.main import main
from core.scheme.packages import discover_packages

PROJECT = Path(__file__).parents[2]
PAGES = [PROJECT / "README.md", *sorted(set((PROJECT / "docs").glob("*.md")) - {PROJECT / "docs" / "packages.md"})]

# Made up, with the attributes of the file that Lab 2 has students type.
FILMS = """@relation films
@attribute country {USA,Europe}
@attribute star {yes,no}
@attribute genre {comedy,drama}
@attribute outcome {Success,Failure}
@data
Europe,no,comedy,Success
USA,yes,drama,Failure
"""


def examples(language, holding):
    return [
        pytest.param(code, id=page.name)
        for page in PAGES
        for code in re.findall(rf"```{language}\n(.*?)```", page.read_text(encoding="utf-8"), re.DOTALL)
        if re.search(holding, code, re.MULTILINE)
    ]


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "films.arff").write_text(FILMS)


@pytest.mark.filterwarnings("ignore::UserWarning")
@pytest.mark.parametrize("code", examples("python", ""))
def test_a_script_uses_public_names_and_prints_what_it_says(code, capsys):
    assert not re.search(r"^(from|import) core\b", code, re.MULTILINE)
    used = {node.attr for node in ast.walk(ast.parse(code)) if getattr(getattr(node, "value", 0), "id", 0) == "pukeko"}
    assert used <= set(pukeko.__all__)
    exec(code, {})
    assert set(re.findall(r"# prints (.*)", code)) <= set(capsys.readouterr().out.splitlines())


_COMMAND = r"^pukeko ((?:run|explain|compare|predict|experiment|analyse) .*)"


@pytest.mark.parametrize("code", examples("sh", _COMMAND))
def test_the_commands_run(code, capsys):
    for package in discover_packages():  # a page says which one it needs
        main(["packages", "install", package.name])
    for line in re.findall(_COMMAND, code.replace("\\\n", " "), re.MULTILINE):
        assert main(shlex.split(line, comments=True)) == 0, f"{line}: {capsys.readouterr().err}"
