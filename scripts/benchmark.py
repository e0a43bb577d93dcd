"""Time Pukeko on made-up data: python -m scripts.benchmark [window] [growth] [runs]

window   how soon it is up, how soon it answers, and the longest that it stops heeding the mouse
growth   the time and memory of the command line, at some rows and at ten times as many
runs     the same for an experiment, at some runs and at ten times as many

It needs no display, but uses one if there is one. Run it on an idle machine, under Linux or macOS.
"""

import os
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import numpy as np

import core
from core.dataset.attribute import Attribute, Kind

WINDOW_ROWS = 200_000
GROWTH = {
    "ZeroR -no-cv -t": 100_000,
    "NaiveBayes -t": 20_000,
    "J48 -no-cv -o -t": 20_000,
    "IBk -K 3 -t": 2_000,
    "supervised.attribute.Discretize -c last -i": 20_000,
    "SimpleKMeans -N 8 -I 50 -t": 20_000,
}
_PUKEKO = [sys.executable, "-m", "explorer"]


def made_up(rows: int, folder: Path) -> Path:
    """15 numeric and 5 nominal attributes, a few missing values, and three classes that depend on them."""
    if not (path := folder / f"{rows}.arff").exists():
        random = np.random.default_rng(rows)
        numbers, labels = random.normal(size=(15, rows)).round(3), random.integers(0, 4, (5, rows))
        score = numbers[0] + numbers[1] * numbers[2] + (labels[0] == 0) + random.normal(0, 0.3, rows)
        numbers[3, random.random(rows) < 0.01] = np.nan
        attributes = [Attribute(f"x{n}") for n in range(15)]
        attributes += [Attribute(f"c{n}", Kind.NOMINAL, tuple("abcd")) for n in range(5)]
        attributes.append(Attribute("class", Kind.NOMINAL, ("low", "middle", "high")))
        columns = np.vstack([numbers, labels, np.digitize(score, [-0.5, 0.8])])
        core.save(core.Dataset.from_columns("made-up", attributes, columns), path)
    return path


def measured(arguments: list[str]) -> tuple[float, float]:
    """Seconds, and the megabytes of the largest process."""
    started = time.perf_counter()
    with subprocess.Popen([*_PUKEKO, *arguments], stdout=subprocess.DEVNULL) as process:
        _, status, usage = os.wait4(process.pid, 0)
    if status:
        sys.exit(f"pukeko {' '.join(arguments)} failed.")
    return time.perf_counter() - started, usage.ru_maxrss / (2**20 if sys.platform == "darwin" else 2**10)


def growth(folder: Path) -> None:
    print("| Command | Rows | Seconds | MB | At ten times the rows: seconds | MB |\n|---|--:|--:|--:|--:|--:|")
    for line, rows in GROWTH.items():
        runs = (measured(["run", *line.split(), str(_made_apart(size, folder))]) for size in (rows, 10 * rows))
        figures = " | ".join(f"{seconds:.1f} | {memory:.0f}" for seconds, memory in runs)
        print(f"| `{line.rpartition(' ')[0]}` | {rows:,} | {figures} |", flush=True)


def runs(folder: Path) -> None:
    print("| Runs | Rows of results | Seconds | MB |\n|--:|--:|--:|--:|")
    for count in (50, 500):
        words = f"experiment --data iris vote --scheme ZeroR --scheme OneR --runs {count} --out".split()
        seconds, memory = measured([*words, str(folder / f"{count}.csv")])
        print(f"| {count} | {40 * count:,} | {seconds:.1f} | {memory:.0f} |", flush=True)


def _made_apart(rows: int, folder: Path) -> Path:
    """In another process, since a child starts with its parent's peak memory."""
    making = f"from scripts.benchmark import *; made_up({rows}, Path({str(folder)!r}))"
    subprocess.run([sys.executable, "-c", making], check=True)
    return folder / f"{rows}.arff"


def window(folder: Path) -> None:
    data = str(_made_apart(WINDOW_ROWS, folder))
    subprocess.run([sys.executable, "-m", "scripts.benchmark_window", str(time.time()), data], check=True)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        os.environ.update(PUKEKO_HOME=scratch, PYTHONDONTWRITEBYTECODE="")
        if sys.platform == "linux" and not os.environ.get("DISPLAY"):
            os.environ["QT_QPA_PLATFORM"] = "offscreen"
        for part in (window, growth, runs):
            if part.__name__ in sys.argv[1:] or not sys.argv[1:]:
                part(Path(scratch))
