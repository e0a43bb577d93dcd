"""What a teacher sets up for everyone, and settings that several programs write."""

import json
import subprocess
import sys

import pytest
from filelock import FileLock

import core
from core.cli.main import main
from core.formats.samples import SAMPLE_FOLDER, classroom_samples_folder, samples
from core.scheme.registry import Registry
from core.support import settings as settings_module
from core.support.classroom import classroom_folder
from core.support.errors import DataError
from core.support.settings import Settings

PACKAGE = "simpleEducationalLearningSchemes"


def is_installed():
    return Registry(Settings()).is_installed(PACKAGE)


def test_a_package_for_all_users_is_on_until_a_student_chooses_otherwise(home, monkeypatch):
    assert main(["packages", "install", PACKAGE, "--all-users"]) == 0
    assert is_installed()
    assert not home.exists()
    assert main(["packages", "uninstall", PACKAGE]) == 0
    assert not is_installed()
    monkeypatch.setenv("PUKEKO_HOME", str(home.with_name("another")))
    assert is_installed()


def test_a_students_file_does_not_freeze_the_classrooms_defaults():
    Settings(for_all_users=True).store("appearance", "DARK")
    Settings().store("last_folder", "here")
    Settings(for_all_users=True).store("appearance", "LIGHT")
    assert Settings().text("appearance") == "LIGHT"


def test_a_classroom_that_cannot_be_written_needs_an_administrator(capsys):
    classroom_folder().write_text("a file where the folder should be")
    assert main(["packages", "install", "--all-users", PACKAGE]) == 1
    assert "That needs an administrator" in capsys.readouterr().err
    assert samples()


def test_the_classroom_lies_beside_a_frozen_program(tmp_path, monkeypatch, capsys):
    monkeypatch.delenv("PUKEKO_CLASSROOM")
    monkeypatch.setattr(sys, "frozen", True, raising=False)
    monkeypatch.setattr(sys, "executable", str(tmp_path / "stick" / "pukeko"))
    assert main(["folders"]) == 0
    assert str(tmp_path / "stick" / "classroom" / "samples") in capsys.readouterr().out


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_a_teachers_samples_come_first_and_never_hide_ours(encoding):
    (folder := classroom_samples_folder()).mkdir(parents=True)
    arff = "@relation r\n@attribute a numeric\n@data\n1\n"
    for name in ("marks.csv", "iris.csv", "._marks.csv", "~$marks.xlsx", "notes.docx"):
        (folder / name).write_text("mark,passed\n1,no\n9,yes\n")
    (folder / "iris.arff").write_text(arff)
    (folder / "élèves.arff").write_bytes(
        f"% Made-up pupils,\r\n% week 2.\r\n%\r\n% With café data.\r\n{arff}".encode(encoding)
    )
    added = [(each.name, each.about, each.credit) for each in samples()[:4]]
    assert added == [
        ("iris.arff (classroom)", "Added for this classroom.", ""),
        ("iris.csv (classroom)", "Added for this classroom.", ""),
        ("marks", "Added for this classroom.", ""),
        ("élèves", "Made-up pupils, week 2.", "With café data."),
    ]
    assert samples()[4].path.parent == SAMPLE_FOLDER
    sizes = {"marks": 2, "marks.csv": 2, "iris": 150, "iris.arff": 150, "iris.arff (classroom)": 1}
    assert {name: len(core.load(name)) for name in sizes} == sizes


def test_programs_that_write_at_once_keep_each_others_changes(home):
    program = (
        "import sys\nfrom core.support import settings\nsettings._PATIENCE = 60\nprint(flush=True)\nsys.stdin.read()\n"
        "for count in range(60):\n"
        "    settings.Settings().store(f'{sys.argv[1]}{count}', 'kept')\n"
        "    settings.Settings().put_first('recent', f'{sys.argv[1]}{count}', 999)\n"
    )
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
    writers = [subprocess.Popen([sys.executable, "-c", program, name], **pipes) for name in "ab"]
    for writer in writers:
        writer.stdout.readline()
    for writer in writers:
        writer.stdin.close()
    assert [writer.wait() for writer in writers] == [0, 0]
    stored = json.loads((home / "settings.json").read_text())
    assert set(stored.pop("recent")) == set(stored) == {f"{name}{count}" for name in "ab" for count in range(60)}


def test_a_change_that_meets_a_stuck_lock_is_saved_with_the_next(home, monkeypatch):
    monkeypatch.setattr(settings_module, "_PATIENCE", 0)
    settings = Settings()
    with FileLock(home / "settings.lock"), pytest.raises(DataError, match="Another Pukeko"):
        settings.store("first", "1")
    settings.store("second", "2")
    assert (Settings().text("first"), Settings().text("second")) == ("1", "2")
