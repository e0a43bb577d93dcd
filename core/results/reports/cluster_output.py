"""A clusterer's result as text, in the Cluster tab and on the command line."""

from collections.abc import Collection

import numpy as np

from core.compat.numbers import aligned, java_double, rounded
from core.compat.widths import lg
from core.dataset.attribute import Attribute
from core.dataset.table import Dataset
from core.evaluation.clustering import NO_CLASS, Assignments, ClusterEvaluation, Matching
from core.evaluation.modes import ClassesToClusters, Mode, PercentageSplit, SuppliedTestSet
from core.formats.arff_writer import cell_texts
from core.results.reports.classifier_output import MOST_NAMES
from core.scheme.kinds.clusterer import NOISE, Clusterer
from core.support.errors import counted


def cluster_information(clusterer: Clusterer, data: Dataset, mode: Mode | None, ignored: Collection[int]) -> str:
    lines = [("Scheme:", clusterer.command), ("Relation:", data.relation)]
    if mode:
        lines.append(("Instances:", str(len(data))))
    lines.append(("Attributes:", str(len(data.attributes))))
    if len(data.attributes) > MOST_NAMES:
        lines.append(("", "[list of attributes omitted]"))
    else:
        lines += [("", each.name) for index, each in enumerate(data.attributes) if index not in ignored]
        lines += ([("Ignored:", "")] if ignored else []) + [("", data.attributes[index].name) for index in ignored]
    if mode:
        lines.append(("Test mode:", _mode_text(mode)))
    body = "".join(f"{label:14}{value}\n" if value else f"{label}\n" for label, value in lines)
    return f"=== Run information ===\n\n{body}\n"


def _mode_text(mode: Mode) -> str:
    match mode:
        case ClassesToClusters():
            return "Classes to clusters evaluation on training data"
        case SuppliedTestSet():
            return f"user supplied test set: {len(mode.data)} instances\n"
        case PercentageSplit():
            return f"split {mode.percent:g}% train, remainder test\n"
    return "evaluate on training data\n"


def cluster_output(evaluation: ClusterEvaluation) -> str:
    text = cluster_information(evaluation.clusterer, evaluation.data, evaluation.mode, evaluation.ignored)
    text += f"=== Clustering model (full training set) ===\n\n{evaluation.model}"
    text += _time_taken("full training data", evaluation.seconds)
    if evaluation.split_model:
        text += f"=== Model and evaluation on test split ===\n{evaluation.split_model}"
        text += _time_taken("percentage split", evaluation.split_seconds)
    elif isinstance(evaluation.mode, SuppliedTestSet):
        text += "=== Evaluation on test set ===\n"
    else:
        text += "=== Model and evaluation on training set ===\n\n"
    return f"{text}{evaluation_text(evaluation.assignments)}\n"


def _time_taken(rows: str, seconds: float) -> str:
    return f"\n\nTime taken to build model ({rows}) : {rounded(seconds, 2)} seconds\n\n"


def headline(assignments: Assignments, fit: str = "") -> str:
    if assignments.matching:
        fit = f"{rounded(_error_percent(assignments, assignments.matching), 1)}% wrong"
    elif assignments.log_likelihood is not None:
        fit = f"log lik. {rounded(assignments.log_likelihood, 2)}"
    elif assignments.unclustered:
        fit = f"{assignments.unclustered} noise"
    return ", ".join(filter(None, [counted(int(np.count_nonzero(assignments.sizes)), "cluster"), fit]))


def evaluation_text(assignments: Assignments, brief: bool = False) -> str:
    """The `brief` form is that of the command line when it has no class."""
    sizes = assignments.sizes.tolist()
    rows = len(assignments.clusters)
    number_width = int(lg(assignments.count) + 1)
    size_width = int(lg(rows) + 1)
    clustered = sum(sizes)
    text = "Clustered Instances\n" + ("" if brief else "\n") if clustered or brief else ""
    text += "".join(
        f"{number:{number_width}}      {size:{size_width}} ({aligned(size / clustered * 100, 3, 0)}%)\n"
        for number, size in enumerate(sizes)
        if size
    )
    if assignments.unclustered:
        text += f"\nUnclustered {'Instances' if brief else 'instances'} : {assignments.unclustered}"
    if assignments.log_likelihood is not None:
        text += f"\n\nLog likelihood: {rounded(assignments.log_likelihood, 5)}\n"
    if matching := assignments.matching:
        text += _matching_text(matching, assignments.data.class_attribute)
        percent = aligned(_error_percent(assignments, matching), 8, 4)
        text += f"\nIncorrectly clustered instances :\t{java_double(matching.errors)}\t{percent} %\n"
    return text


def _error_percent(assignments: Assignments, matching: Matching) -> float:
    return matching.errors / len(assignments.clusters) * 100


def _matching_text(matching: Matching, attribute: Attribute) -> str:
    counts = matching.counts
    shown = np.flatnonzero(counts.any(axis=1))
    digits = 1 + int(lg(len(counts)))
    width = max(digits, 1 + int(lg(counts.max(initial=0))))
    lines = ["", "", f"Class attribute: {attribute.name}", "Classes to Clusters:", ""]
    lines.append("".join(f" {number:{width}}" for number in shown) + "  <-- assigned to cluster")
    lines += [
        "".join(f" {count:{width}}" for count in counts[shown, code]) + f" | {label}"
        for code, label in enumerate(attribute.labels)
    ]
    lines.append("")
    for number, code in zip(shown, matching.classes[shown], strict=True):
        lines.append(f"Cluster {number:{digits}} <-- {'No class' if code == NO_CLASS else attribute.labels[code]}")
    return "\n".join(lines) + "\n"


def assignment_listing(assignments: Assignments, attributes: Collection[int]) -> str:
    """Each row's number from 0, its cluster, and the values of some attributes."""
    data = assignments.data
    columns = [cell_texts(data.attributes[index], data.column(index)) for index in sorted(set(attributes))]
    values = [f"({','.join(cells)})" for cells in zip(*columns, strict=True)] or [""] * len(data)
    return "".join(
        f"{row} {'Unclustered' if cluster == NOISE else cluster} {text}\n"
        for row, cluster, text in zip(assignments.rows.tolist(), assignments.clusters.tolist(), values, strict=True)
    )
