"""The least friendly classroom that Linux can imitate. Only this process and its children see any of it."""

import os
import shutil
import subprocess
import sys
import time
from pathlib import Path

_NOBODY = 65534
_INSIDE = "PUKEKO_IN_LOCKED_ROOM"
LOCALE = "de_DE.UTF-8"


def enter() -> None:
    """Start again with no network, and with mounts and processes that end when this one does."""
    if _INSIDE not in os.environ:
        apart = ["unshare", "--net", "--mount", "--pid", "--fork", "--mount-proc", "--kill-child"]
        os.execvpe("unshare", [*apart, *sys.orig_argv], {"PATH": os.environ["PATH"], "LANG": "C.UTF-8", _INSIDE: "1"})


class Room:
    def __init__(self, bundle: Path) -> None:
        # The room's /tmp is its own, and the folder may lie in the real one.
        for command in (["mount", "--bind", bundle, "/mnt"], ["mount", "-t", "tmpfs", "room", "/tmp"]):
            _run(*command)
        self.folder, self.home, self.work = (
            Path("/tmp/Clé de l'école/Pukeko 1"),
            Path("/tmp/élève"),
            Path("/tmp/Übung 1"),
        )
        for folder in (
            self.folder,
            self.home,
            self.work,
            Path("/tmp/changes"),
            Path("/tmp/spare"),
            Path("/tmp/locales"),
        ):
            folder.mkdir(parents=True)
        # An overlay takes the teacher's changes, so that the folder being checked stays as it was.
        _run(
            "mount",
            "-t",
            "overlay",
            "room",
            "-o",
            "lowerdir=/mnt,upperdir=/tmp/changes,workdir=/tmp/spare",
            self.folder,
        )
        _run("localedef", "-i", "de_DE", "-f", "UTF-8", f"/tmp/locales/{LOCALE}")
        shutil.chown(self.work, _NOBODY, _NOBODY)
        bus = "unix:path=/tmp/bus"
        os.environ.update(DISPLAY=":1", DBUS_SESSION_BUS_ADDRESS=bus, AT_SPI_BUS_ADDRESS=bus, HOME=str(self.home))
        self.environment = {**os.environ, "PATH": "", "LANG": LOCALE, "LC_ALL": LOCALE, "LOCPATH": "/tmp/locales"}
        self.environment |= {"QT_LINUX_ACCESSIBILITY_ALWAYS_ON": "1", "QT_LOGGING_RULES": "qt.accessibility.*=false"}

    def lock(self) -> None:
        """Make the folder read-only, take Python away, become an ordinary user and start a desktop."""
        _run("mount", "-o", "remount,ro,bind", self.folder)
        for file in {
            each.resolve() for each in (*Path("/usr/bin").glob("python3*"), *Path("/usr/lib").glob("*/libpython3*"))
        }:
            _run("mount", "--bind", "/dev/null", file)
        for folder in {*Path("/usr/lib").glob("python3*"), *Path("/usr/local/lib").glob("python3*"), Path("/root")}:
            _run("mount", "-t", "tmpfs", "nothing", folder)
        Path("/tmp/.X11-unix").mkdir()
        Path("/tmp/.X11-unix").chmod(0o1777)
        os.setgroups([])
        os.setgid(_NOBODY)
        os.setuid(_NOBODY)
        os.chdir(self.work)
        for service in (
            ["Xvfb", ":1", "-screen", "0", "1366x768x24", "-nolisten", "tcp", "-noreset"],
            ["dbus-daemon", "--session", f"--address={os.environ['AT_SPI_BUS_ADDRESS']}"],
            ["/usr/libexec/at-spi2-registryd"],
            ["openbox"],
        ):
            subprocess.Popen(service, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)
            time.sleep(1)
        assert not os.access(self.folder, os.W_OK)
        assert not os.access(self.home, os.W_OK)
        assert _run("locale", "decimal_point", env=self.environment | {"PATH": os.defpath}) == ",\n"

    def command(self, *arguments: str, **variables: str) -> str:
        """What the command line prints, whether it succeeds or not."""
        command, environment = [str(self.folder / "pukeko"), *arguments], self.environment | variables
        ended = subprocess.run(command, env=environment, capture_output=True, encoding="utf-8", check=False)
        return " ".join((ended.stdout + ended.stderr).split())

    def window(self, *arguments: str, **variables: str) -> subprocess.Popen[bytes]:
        return subprocess.Popen([str(self.folder / "pukeko-explorer"), *arguments], env=self.environment | variables)


def _run(*command: object, env: dict[str, str] | None = None) -> str:
    return subprocess.check_output([str(word) for word in command], env=env, encoding="utf-8")
