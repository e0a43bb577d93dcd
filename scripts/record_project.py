"""Record what Weka's FilteredClassifier predicts for the term project of docs/project.md.

    python scripts/record_project.py java -cp weka.jar

The samples are written as ARFF here, without Pukeko's readers, so that the recording owes nothing to them.
"""

import csv
import subprocess
import sys
import tempfile
from pathlib import Path

PROJECT = Path(__file__).parents[1]
CLASSIFIERS = ["trees.J48", "bayes.NaiveBayes", "lazy.IBk"]
_NUMERIC = ["Size", "Age", "Weight"]
_COLUMNS = ["Adopted", "Size", "Species", "Age", "Weight", "Branch"]
_FILTERS = [f"weka.filters.unsupervised.attribute.{name}" for name in ("ReplaceMissingValues", "Normalize")]


def rows_of(name: str) -> list[dict[str, str]]:
    return list(csv.DictReader((PROJECT / "data" / name).read_text(encoding="utf-8").splitlines()))


def write_arff(rows: list[dict[str, str]], labels: dict[str, list[str]], path: Path) -> Path:
    """A label that is not declared is missing."""
    types = {name: "{" + ",".join(labels[name]) + "}" if name in labels else "numeric" for name in _COLUMNS}
    lines = ["@relation shelter", *(f"@attribute {name} {kind}" for name, kind in types.items()), "@data"]
    for row in rows:
        cells = ((name, row.get(name, "")) for name in _COLUMNS)
        lines.append(",".join(cell if cell and cell in labels.get(name, [cell]) else "?" for name, cell in cells))
    path.write_text("\n".join(lines), encoding="utf-8")
    return path


def record(weka: list[str], scratch: Path) -> None:
    rows = rows_of("shelter.csv")
    labels = {name: list(dict.fromkeys(filter(None, (row[name] for row in rows)))) for name in _COLUMNS}
    labels = {name: each for name, each in labels.items() if name not in _NUMERIC} | {"Adopted": ["0", "1"]}
    train = write_arff(rows, labels, scratch / "train.arff")
    test = write_arff(rows_of("shelter-test.csv"), labels, scratch / "test.arff")
    steps = " ".join(["weka.filters.MultiFilter", *(f"-F {name}" for name in _FILTERS)])
    for name in CLASSIFIERS:
        flags = ["-t", str(train), "-T", str(test), "-c", "1", "-p", "0", "-F", steps, "-W", f"weka.classifiers.{name}"]
        run = subprocess.run(
            [*weka, "weka.classifiers.meta.FilteredClassifier", *flags], capture_output=True, check=True
        )
        (PROJECT / "tests" / "recorded" / "project" / f"{name}.txt").write_bytes(run.stdout)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        record(sys.argv[1:] or sys.exit(__doc__), Path(folder))
