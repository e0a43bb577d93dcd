"""Starting from the desktop, and what is said when there can be no window."""

import os
import plistlib
import shlex
import subprocess
import sys
from configparser import ConfigParser
from pathlib import Path

import pytest

from explorer.shell import desktop, no_window

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="these are about Linux's displays and desktops")


def complaint(**variables):
    hidden = ("DISPLAY", "WAYLAND_DISPLAY", "QT_QPA_PLATFORM")
    environment = {name: value for name, value in os.environ.items() if name not in hidden} | variables
    run = subprocess.run(
        [sys.executable, "-m", "explorer"], env=environment, capture_output=True, text=True, timeout=60
    )
    assert run.returncode == 1  # not an abort
    assert "Traceback" not in run.stderr
    return run.stderr


def test_a_display_that_is_gone(tmp_path):
    said = complaint(WAYLAND_DISPLAY="gone", XDG_RUNTIME_DIR=str(tmp_path))
    assert "cannot reach the display gone" in said or "libwayland" in said  # a bare machine lacks that too


def test_a_platform_that_qt_does_not_have():
    assert "Unset that variable" in complaint(QT_QPA_PLATFORM="nonsense")


@pytest.mark.parametrize("library", ["libEGL.so.1", "libxcb-cursor.so.0"], ids=["of Qt", "of its plugin"])
def test_a_library_that_cannot_be_loaded(library, tmp_path):
    (tmp_path / library).touch()
    said = complaint(QT_QPA_PLATFORM="xcb", LD_LIBRARY_PATH=str(tmp_path))
    assert ".so." in said
    assert "sudo apt-get install libegl1" in said


def test_the_advice_lists_the_readmes_libraries():
    readme = (Path(__file__).parents[2] / "README.md").read_text(encoding="utf-8").split()
    assert set(no_window.DEBIAN_PACKAGES.split()) <= set(readme)


@pytest.fixture
def stick(tmp_path, monkeypatch):
    monkeypatch.setenv("HOME", str(tmp_path))
    monkeypatch.setenv("XDG_DATA_HOME", str(tmp_path / "share"))
    monkeypatch.setattr(sys, "frozen", True, raising=False)
    monkeypatch.setattr(sys, "executable", str(tmp_path / "clé 100% $x" / "pukeko"))
    return tmp_path / "clé 100% $x"


def test_the_desktop_entry_comes_and_goes(stick, tmp_path):
    assert desktop.main(["install"]) == 0
    entry = ConfigParser(interpolation=None)
    entry.read(tmp_path / "share/applications/pukeko.desktop", encoding="utf-8")
    assert entry["Desktop Entry"]["Exec"] == rf'"{tmp_path}/clé 100%% \\$x/pukeko-explorer" %f'
    assert list(tmp_path.rglob("pukeko.svg"))
    assert desktop.main(["uninstall"]) == 0
    assert not list(tmp_path.rglob("pukeko.*"))


def test_macos_gets_an_application(stick, tmp_path, monkeypatch):
    monkeypatch.setattr(sys, "platform", "darwin")
    assert desktop.main(["install"]) == 0
    contents = tmp_path / "Applications/Pukeko.app/Contents"
    starter = contents / "MacOS" / plistlib.loads((contents / "Info.plist").read_bytes())["CFBundleExecutable"]
    assert shlex.split(starter.read_text())[-1] == str(stick / "pukeko-explorer")
    assert desktop.main(["uninstall"]) == 0
    assert not contents.parent.exists()


def test_an_entry_that_cannot_be_written_gives_the_reason(stick, tmp_path, capsys):
    (tmp_path / "share").write_text("a file where the folder should be")
    assert desktop.main(["install"]) == 1
    assert "Not a directory" in capsys.readouterr().err
