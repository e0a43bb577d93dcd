"""What the two ways of installing offline share."""

import argparse
import subprocess
from pathlib import Path

PROJECT = Path(__file__).resolve().parents[1]


def run(*command: object, environment: dict[str, str] | None = None) -> None:
    """The tool has said what went wrong, so a traceback would only bury that."""
    words = [str(word) for word in command]
    try:
        status = subprocess.run(words, env=environment, check=False).returncode
    except FileNotFoundError:
        raise SystemExit(f"This needs {words[0]}, which is not on the path.") from None
    if status:
        raise SystemExit(f"This step failed: {' '.join(words)}")


def argument_parser(about: str | None) -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(description=about)
    parser.add_argument("folder", type=_new_folder, help="the folder to make")
    parser.add_argument(
        "--with",
        dest="packages",
        action="append",
        default=[],
        type=Path,
        metavar="PACKAGE",
        help="a package of extra schemes to include: its project folder or its wheel; may be repeated",
    )
    return parser


def wheels_of(packages: list[Path], folder: Path) -> list[Path]:
    """Pukeko's wheel and those of the packages. Projects are built in `folder`."""
    for project in (PROJECT, *(each for each in packages if each.suffix != ".whl")):
        # By way of a source archive, so that files left in an old build folder stay out.
        run("uv", "build", "--quiet", "--out-dir", folder, project)
    return [*folder.glob("*.whl"), *(each.resolve() for each in packages if each.suffix == ".whl")]


def size_of(folder: Path) -> str:
    files = (path for path in folder.rglob("*") if path.is_file() and not path.is_symlink())
    sizes = {path.stat().st_ino: path.stat().st_size for path in files}  # a hard link counts once
    return f"{sum(sizes.values()) / 1e6:.0f} MB"


def _new_folder(name: str) -> Path:
    if (folder := Path(name).resolve()).exists():
        raise argparse.ArgumentTypeError(f"{folder} exists already. Remove it, or name another.")
    return folder
