"""Make a folder that runs Pukeko on machines with no Python. It is for the system that it is made on."""

import os
import shutil
import sys
import tempfile
from pathlib import Path

from scripts.packaging_steps import PROJECT, argument_parser, run, size_of, wheels_of


def _slim(folder: Path) -> None:
    """The two programs differ only on Windows. The patched libraries in `.libs` would break if they were stripped."""
    (folder / "pukeko-explorer").unlink()
    (folder / "pukeko-explorer").hardlink_to(folder / "pukeko")
    files = (path for path in folder.rglob("*") if not path.is_symlink() and path.parent.suffix != ".libs")
    libraries = [path for path in files if ".so" in path.suffixes]
    run("strip", "--strip-unneeded", *libraries)


def main() -> None:
    arguments = argument_parser(__doc__).parse_args()
    with tempfile.TemporaryDirectory() as name:
        # An environment of its own holds what users get and no more, laid out as it is installed.
        scratch = Path(name)
        environment = scratch / "environment"
        wheels = wheels_of(arguments.packages, scratch / "wheels")
        run("uv", "venv", "--quiet", "--python", sys.executable, environment)
        run("uv", "pip", "install", "--quiet", "--python", environment, "pyinstaller>=6.10,<7", *wheels)
        pyinstaller = environment / ("Scripts" if os.name == "nt" else "bin") / "pyinstaller"
        places = ["--workpath", scratch / "work", "--distpath", scratch]
        # Left in the checkout, the recipe would lead PyInstaller to the modules there, not to the installed ones.
        recipe = shutil.copytree(
            PROJECT / "scripts" / "bundle", scratch / "recipe", ignore=shutil.ignore_patterns("__*")
        )
        run(pyinstaller, "--log-level", "WARN", *places, recipe / "pukeko.spec")
        shutil.move(scratch / "pukeko", arguments.folder)
    if sys.platform == "linux":
        _slim(arguments.folder)
    print(f"{arguments.folder}: {size_of(arguments.folder)}. Start pukeko-explorer, or pukeko in a terminal.")


if __name__ == "__main__":
    main()
