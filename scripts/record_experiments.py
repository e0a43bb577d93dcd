"""Write setups in Weka's XML to tests/recorded/experiments, with the results and the analyses that Weka gives for them.

    python -m scripts.record_experiments java -cp weka.jar

The arguments are the command that starts Weka 3.9.7.
"""

import gzip
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path
from xml.etree.ElementTree import Element, indent, tostring

import core
from core.formats.files import locate
from scripts.record_weka import RECORDED

FOLDER = RECORDED / "experiments"
SETUPS = {
    "folds": ("CrossValidation -X 4", "Classifier", "iris labor", "OneR;J48 -M 3;IBk -K 3;PART;REPTree;JRip"),
    "split": ("RandomSplit -P 72.5", "Classifier", "glass vote", "NaiveBayes;Bagging -I 3;RandomTree"),
    "ordered": ("RandomSplit -P 60 -R", "Classifier", "diabetes", "ZeroR;DecisionStump"),
    "regression": ("CrossValidation -X 5", "Regression", "cpu", "ZeroR;LinearRegression;REPTree"),
}
ANALYSES = {"table": "-b 2", "deviations": "-b 1 -V", "summary": "-s", "ranking": "-r", "latex": "-b 1 -L"}
"""Of Percent_correct in `folds`, at a significance that gives some marks."""


def _node(name: str, kind: str, content: str | list[Element], **more: str) -> Element:
    element = Element("object", {"name": name, "class": kind, "primitive": "no", "array": "no", "null": "no", **more})
    if isinstance(content, str):
        element.text = content
    else:
        element.extend(content)
    return element


def _configured(name: str, kind: str, words: list[str]) -> Element:
    options = [_node(str(at), "java.lang.String", word) for at, word in enumerate(words)]
    return _node(name, f"weka.{kind}", [_node("options", "java.lang.String", options, array="yes")])


def _path_step(at: int, owner: str, field: str, value: str) -> Element:
    texts = [_node("parentClass", "java.lang.String", f"weka.{owner}"), _node("property", "java.lang.String", field)]
    return _node(str(at), "weka.experiment.PropertyNode", [_configured("value", value, []), *texts])


def setup_xml(name: str, testing: str, kind: str, samples: str, lines: str) -> bytes:
    testing, *flags = testing.split()
    producer, evaluator = f"experiment.{testing}ResultProducer", f"experiment.{kind}SplitEvaluator"
    schemes = [
        _configured(str(at), scheme.full_name.removeprefix("weka."), scheme.arguments())
        for at, scheme in enumerate(map(core.classifier, lines.split(";")))
    ]
    files = [_node(str(at), "java.io.File", f"{each}.arff") for at, each in enumerate(samples.split())]
    path = [_path_step(0, producer, "splitEvaluator", evaluator)]
    path.append(_path_step(1, evaluator, "classifier", "classifiers.rules.ZeroR"))
    parts = [
        _node("propertyArray", "weka.classifiers.Classifier", schemes, array="yes"),
        _node("datasets", "javax.swing.DefaultListModel", files),
        _node("runLower", "int", "1", primitive="yes"),
        _node("runUpper", "int", "1" if "-R" in flags else "3", primitive="yes"),
        _configured("resultProducer", producer, [*flags, "-W", f"weka.{evaluator}"]),
        _node("usePropertyIterator", "boolean", "true", primitive="yes"),
        _node("propertyPath", "weka.experiment.PropertyNode", path, array="yes"),
        _configured("resultListener", "experiment.InstancesResultListener", ["-O", f"{name}.arff"]),
    ]
    indent(root := _node("__root__", "weka.experiment.Experiment", parts, version="3.9.7"))
    return bytes(tostring(root))


def record(weka: list[str], scratch: Path) -> None:
    def run(line: str) -> bytes:
        return subprocess.run(
            [*weka, *f"weka.experiment.{line}".split()], cwd=scratch, capture_output=True, check=True
        ).stdout

    FOLDER.mkdir(exist_ok=True)
    for name, setup in SETUPS.items():
        (FOLDER / f"{name}.xml").write_bytes(setup_xml(name, *setup))
        for file in (FOLDER / f"{name}.xml", *map(locate, setup[2].split())):
            shutil.copy(file, scratch)
        run(f"Experiment -l {name}.xml -r")
        (FOLDER / f"{name}.arff.gz").write_bytes(gzip.compress((scratch / f"{name}.arff").read_bytes(), mtime=0))
    for name, flags in ANALYSES.items():
        text = run(f"PairedCorrectedTTester -t folds.arff -G 4,5,6 -D 1 -R 2 -F 3 -c 13 -S 0.3 {flags}")
        (FOLDER / f"{name}.txt").write_bytes(text)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        record(sys.argv[1:] or sys.exit(__doc__), Path(folder))
