"""Check that on every system, each of Pukeko's dependencies resolves to a wheel: python -m scripts.check_resolution"""

import os
import tempfile
from pathlib import Path

from scripts.make_wheels import OLDEST_MACOS, SYSTEMS
from scripts.packaging_steps import PROJECT, run

PYTHONS = ("3.11", "3.13")


def main() -> None:
    """An installer takes the newest versions, wheel or not. So those are chosen first, then asked for wheels."""
    environment = {**os.environ, "MACOSX_DEPLOYMENT_TARGET": f"{OLDEST_MACOS}.0"}
    with tempfile.TemporaryDirectory() as folder:
        for name, system in SYSTEMS.items():
            for python in PYTHONS:
                target = [
                    "uv",
                    "pip",
                    "compile",
                    "--quiet",
                    "--python-platform",
                    system.triple,
                    "--python-version",
                    python,
                ]
                pins = Path(folder) / f"{name}-{python}.txt"
                run(*target, PROJECT / "pyproject.toml", "--output-file", pins, environment=environment)
                run(*target, "--only-binary", ":all:", pins, "--output-file", f"{pins}.out", environment=environment)
    print(f"Every dependency has a wheel on {', '.join(SYSTEMS)}, with Python {' and '.join(PYTHONS)}.")


if __name__ == "__main__":
    main()
