"""Make a folder of wheels from which pip installs Pukeko with no network, for any system from any system."""

import os
import shutil
import sys
import tempfile
from pathlib import Path
from typing import NamedTuple

from scripts.packaging_steps import argument_parser, run, size_of, wheels_of

OLDEST_MACOS, _OLDEST_GLIBC = 13, 34  # those that Qt's wheels ask for


class System(NamedTuple):
    triple: str
    """What uv calls it."""
    tags: list[str]
    """What pip calls it."""


_LINUX_TAGS = [f"manylinux_2_{glibc}_x86_64" for glibc in range(_OLDEST_GLIBC, 16, -1)] + ["manylinux2014_x86_64"]
SYSTEMS = {
    "windows": System("x86_64-pc-windows-msvc", ["win_amd64"]),
    "macos": System("aarch64-apple-darwin", [f"macosx_{OLDEST_MACOS}_0_arm64"]),
    "macos-intel": System("x86_64-apple-darwin", [f"macosx_{OLDEST_MACOS}_0_x86_64"]),
    "linux": System(f"x86_64-manylinux_2_{_OLDEST_GLIBC}", _LINUX_TAGS),
}


def download(own: list[Path], system: System, python: str, folder: Path, scratch: Path) -> None:
    """uv chooses and pip only fetches: pip would read markers as on this machine, and miss what Windows needs."""
    wanted, pins = scratch / "wanted.txt", scratch / f"pins-{python}.txt"
    wanted.write_text("\n".join(wheel.as_uri() for wheel in own), encoding="utf-8")
    target = ["--quiet", "--python-platform", system.triple, "--python-version", python, "--only-binary", ":all:"]
    environment = {**os.environ, "MACOSX_DEPLOYMENT_TARGET": f"{OLDEST_MACOS}.0"}
    run("uv", "pip", "compile", *target, wanted, "--output-file", pins, environment=environment)
    fetch = ["download", "--quiet", "--no-deps", "--only-binary", ":all:", "--python-version", python]
    tags = [f"--platform={tag}" for tag in system.tags]
    run("uv", "tool", "run", "--quiet", "pip", *fetch, *tags, "--requirement", pins, "--dest", folder)
    rehearsal = ["--dry-run", "--offline", "--no-cache", "--no-index", "--find-links", folder]
    run(
        "uv",
        "pip",
        "install",
        *target,
        *rehearsal,
        "--target",
        scratch / "empty",
        *_names(own),
        environment=environment,
    )


def instructions(system: str, pythons: list[str], names: list[str]) -> str:
    if system == "windows":
        make, programs = rf"py -{pythons[-1]} -m venv C:\Pukeko", "C:\\Pukeko\\Scripts\\"
    else:
        make, programs = f"sudo python{pythons[-1]} -m venv /opt/pukeko", "sudo /opt/pukeko/bin/"
    return (
        f"Pukeko for {system}, with 64-bit Python {' or '.join(pythons)}. No network is needed.\n"
        "Open a terminal in this folder, with the rights of an administrator:\n\n"
        f"    {make}\n"
        f"    {programs}python -m pip install --no-index --find-links . {' '.join(names)}\n"
        f"    {programs}pukeko compile\n"
        f"    {programs}pukeko desktop install --all-users\n\n"
        'Pukeko is then among the applications. In it, press F1 and see "For teachers".\n'
    )


def _names(wheels: list[Path]) -> list[str]:
    return sorted(wheel.name.partition("-")[0] for wheel in wheels)


def main() -> None:
    parser = argument_parser(__doc__)
    parser.add_argument("--system", choices=SYSTEMS, required=True, help="that of the classroom's machines")
    parser.add_argument(
        "--python", action="append", metavar="3.X", help="their Python, if not as here; may be repeated"
    )
    arguments = parser.parse_args()
    pythons = arguments.python or [f"{sys.version_info.major}.{sys.version_info.minor}"]
    with tempfile.TemporaryDirectory() as name:
        scratch = Path(name)
        own, draft = wheels_of(arguments.packages, scratch / "own"), scratch / "wheels"
        for python in pythons:
            download(own, SYSTEMS[arguments.system], python, draft, scratch)
        (draft / "INSTALL.txt").write_text(instructions(arguments.system, pythons, _names(own)), encoding="utf-8")
        shutil.move(draft, arguments.folder)
    count = len(list(arguments.folder.glob("*.whl")))
    print(
        f"{arguments.folder}: {count} wheels, {size_of(arguments.folder)}. They resolve with no index. See INSTALL.txt."
    )


if __name__ == "__main__":
    main()
