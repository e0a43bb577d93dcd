"""Record what Weka prints for each line of tests/recorded/*/commands.txt that has no recording yet.

    python scripts/record_weka.py java -cp weka.jar

The arguments are the command that starts Weka 3.9.7. It runs in the folder of the samples.
"""

import subprocess
import sys
from pathlib import Path

from core.formats.samples import SAMPLE_FOLDER
from core.scheme.command_text import split_arguments

RECORDED = Path(__file__).parents[1] / "tests" / "recorded"


def record(folder: Path, weka: list[str]) -> None:
    for line in (folder / "commands.txt").read_text(encoding="utf-8").splitlines():
        name, *arguments = split_arguments(line)
        if not (recording := folder / f"{name}.txt").exists():
            run = subprocess.run([*weka, *arguments], cwd=SAMPLE_FOLDER, capture_output=True, check=True)
            if not run.stdout.strip():  # Weka exits with 0 after an error
                sys.exit(f"Weka printed no result for {name}.")
            recording.write_bytes(run.stdout)


if __name__ == "__main__":
    for listing in RECORDED.glob("*/commands.txt"):
        record(listing.parent, sys.argv[1:] or sys.exit(__doc__))
