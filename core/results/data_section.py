"""What the lab report says about the data: each file once, and each step once."""

from collections.abc import Sequence
from pathlib import Path

import numpy as np

from core.dataset.summary import summarize
from core.dataset.table import Dataset
from core.documents.blocks import Document, Heading, Paragraph, Table, below
from core.documents.maths import amount
from core.evaluation.steps import Step
from core.explain.hooks import step_working
from core.formats.opening import plain_name
from core.results.saved import Cover
from core.results.source import Source
from core.support.errors import counted, shortened

_MOST_LABELS = 12
_MOST_ATTRIBUTES = 40
_MOST_WORKED = 3  # attributes of a step


def data_sections(sources: Sequence[Source], cover: Cover) -> Document:
    by_file: dict[Path, list[Source]] = {}
    for source in sources:
        versions = by_file.setdefault(source.path, [])
        if len(source.data) and not any(map(source.is_like, versions)):  # a model from a file comes without rows
            versions.append(source)
    return [block for versions in by_file.values() if versions for block in _file_section(versions, cover)]


def _file_section(versions: list[Source], cover: Cover) -> Document:
    first = versions[0]
    raw = first.steps[0].before if first.steps else first.data
    document: Document = [
        Heading(f"Data: {plain_name(first.path.name)}"),
        Paragraph(f"From {first.path.name}: {_size(raw)}."),
        *_attributes(raw),
    ]
    told: list[Step] = []
    for source in sorted(versions, key=lambda each: len(each.steps)):
        new = [(number, step) for number, step in enumerate(source.steps, 1) if step not in told]
        told += [step for _, step in new]
        if new:
            document.append(Table(["Step", "Filter", "What it did"], [_step_row(*each) for each in new]))
        after = f"After {counted(len(source.steps), 'step')}: {_size(source.data)}." if source.steps else ""
        if text := f"{after}{_classes(source.data)}".strip():
            document.append(Paragraph(text))
        document += [block for _, step in new if cover.has_working for block in _working(step)]
    return document


def _step_row(number: int, step: Step) -> list[str]:
    return [str(number), step.title if step.filter else "An edit by hand", step.change or "changed nothing"]


def _size(data: Dataset) -> str:
    kinds = np.unique_counts([attribute.kind.value for attribute in data.attributes])
    types = ", ".join(f"{count} {kind}" for kind, count in zip(*kinds, strict=True))
    return f"{counted(len(data), 'instance')} of {counted(len(data.attributes), 'attribute')} ({types})"


def _attributes(data: Dataset) -> Document:
    rows = [_attribute_row(data, index) for index in range(min(len(data.attributes), _MOST_ATTRIBUTES))]
    document: Document = [Table(["Attribute", "Type", "Missing", "Distinct", "Values"], rows)]
    if others := len(data.attributes) - len(rows):
        document.append(Paragraph(f"The other {others} are left out.", aside=True))
    return document


def _attribute_row(data: Dataset, index: int) -> list[str]:
    summary = summarize(data, index)
    attribute = summary.attribute
    values = ""
    if summary.distinct and summary.spread and summary.quartiles:
        figures = summary.spread.minimum, summary.spread.maximum, summary.quartiles.median, summary.spread.mean
        values = "{} to {}, median {}, mean {}".format(*(attribute.text(each, 3) for each in figures))
    elif attribute.is_nominal and summary.unique < summary.distinct:
        commonest = np.argsort(-summary.label_counts, kind="stable")[: min(summary.distinct, 3)].tolist()
        values = ", ".join(
            f"{shortened(attribute.labels[code], 20)} ({summary.label_counts[code]})" for code in commonest
        )
        values += ", …" if summary.distinct > len(commonest) else ""
    return [shortened(attribute.name, 32), attribute.kind.value, str(summary.missing), str(summary.distinct), values]


def _classes(data: Dataset) -> str:
    if data.class_index is None:
        return ""
    attribute = data.class_attribute
    if not attribute.is_nominal or len(attribute.labels) > _MOST_LABELS:
        return f" The class is {attribute.name}."
    weights = summarize(data, data.class_index).label_weights
    counts = (f"{shortened(label, 32)} ({amount(size)})" for label, size in zip(attribute.labels, weights, strict=True))
    return f" The class is {attribute.name}: {', '.join(counts)}."


def _working(step: Step) -> Document:
    if not step.filter or not (working := step_working(step.filter, step.before)):
        return []
    return below(working.written(_MOST_WORKED))
