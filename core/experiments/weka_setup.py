"""Reading a setup that Weka's Experimenter saved as XML."""

import re
from pathlib import Path, PureWindowsPath
from typing import cast
from xml.etree import ElementTree
from xml.etree.ElementTree import Element

from core.experiments.design import Design, Setup
from core.scheme.base import Family
from core.scheme.kinds.classifier import Classifier
from core.scheme.parsing import build_scheme
from core.scheme.registry import Registry
from core.support.errors import DataError, OptionError

LARGEST_SETUP = 2**24
_SIMPLE = (
    ("CrossValidationResultProducer", "RandomSplitResultProducer"),
    ("ClassifierSplitEvaluator", "RegressionSplitEvaluator"),
)


def read_weka_setup(content: bytes, name: str, registry: Registry) -> tuple[Setup, list[str]]:
    """With notes on what was left out. Paths are as the file has them."""
    if len(content) > LARGEST_SETUP or re.search(
        rb"<!ENTITY", content.replace(b"\0", b"")
    ):  # which can swell without end
        raise DataError(
            f"{name} is not a setup that Weka saved: it is over {LARGEST_SETUP >> 20} MB, or defines entities."
        )
    try:
        parts = {child.get("name", ""): child for child in ElementTree.fromstring(content)}
        return _setup(parts, name, registry)
    except (ElementTree.ParseError, KeyError, ValueError, IndexError) as error:
        raise DataError(
            f"{name} is not a setup that Weka's Experimenter saved as XML, or is damaged: {error}."
        ) from None


def _setup(parts: dict[str, Element], name: str, registry: Registry) -> tuple[Setup, list[str]]:
    def text(key: str) -> str:
        return (parts[key].text or "") if key in parts else ""

    producer = _options(parts["resultProducer"])
    own, inner = _split(producer)
    kinds = [each.rpartition(".")[2] for each in (parts["resultProducer"].get("class", ""), _after("-W", own))]
    varied = [each.text for each in parts.get("propertyPath", Element("")).iterfind("*/*[@name='property']")]
    is_iterating = text("usePropertyIterator") == "true"
    if any(kind not in simple for kind, simple in zip(kinds, _SIMPLE, strict=True)) or (
        is_iterating and varied[-1:] != ["classifier"]
    ):
        raise DataError(
            f"{name} was set up in Weka's Advanced mode, with {' and '.join(kinds)}. Pukeko opens Simple setups."
        )
    first, last = int(text("runLower")), int(text("runUpper"))
    if kinds[0] == _SIMPLE[0][0]:
        design = Design(int(_after("-X", own) or 10), repetitions=last - first + 1, first_run=first)
    else:
        design = Design(10, float(_after("-P", own) or 66), "-R" in own, last - first + 1, first)
    evaluator, placeholder = _split(inner)
    listed = [(each.get("class", ""), _options(each)) for each in parts.get("propertyArray", ())]
    schemes, notes = _schemes(listed if is_iterating else [(_after("-W", evaluator), placeholder)], registry)
    results = PureWindowsPath(_after("-O", _options(parts["resultListener"])))
    setup = Setup(
        schemes,
        tuple(Path(PureWindowsPath(each.text or "").as_posix()) for each in parts["datasets"]),
        design,
        is_regression=kinds[1] == _SIMPLE[1][1],
        data_sets_first=text("advanceDataSetFirst") != "false",
        results_file=Path(results.as_posix()) if results.suffix.lower() in (".arff", ".csv") else None,
        notes=text("notes"),
        class_first=text("classFirst") == "true",
        positive_label=max(int(_after("-C", evaluator) or 1) - 1, 0),
    )
    return setup, notes


def _schemes(listed: list[tuple[str, list[str]]], registry: Registry) -> tuple[tuple[Classifier, ...], list[str]]:
    schemes, notes = [], []
    for name, options in listed:
        try:
            schemes.append(cast(Classifier, build_scheme(registry.load(name, Family.CLASSIFIER), options, registry)))
        except OptionError as error:
            notes.append(f"{name.rpartition('.')[2]} is left out. {error}")
    return tuple(schemes), notes


def _options(element: Element) -> list[str]:
    return [word.text for word in element.iterfind("*[@name='options']/*") if word.text]


def _split(words: list[str]) -> tuple[list[str], list[str]]:
    """Those before `--`, and those after."""
    end = [*words, "--"].index("--")
    return words[:end], words[end + 1 :]


def _after(flag: str, words: list[str]) -> str:
    return words[words.index(flag) + 1] if flag in words else ""
