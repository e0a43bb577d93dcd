"""A run of the Cluster tab."""

from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import ClassVar

from core.dataset.arguments import as_rows_for, is_frame
from core.dataset.ranges import range_text
from core.dataset.table import Data, Dataset
from core.documents.blocks import Document, Figure
from core.evaluation.clustering import (
    Assignments,
    ClusterEvaluation,
    assign,
    left_out,
    obstacles,
    run_clusterer,
    without,
)
from core.evaluation.modes import ClassesToClusters, Mode, PercentageSplit, SuppliedTestSet, TrainingSet
from core.explain.clustering import clustering_steps, clustering_working, step_of_clustering
from core.figures.cluster_plots import assignments_table, dendrogram_of, report_picture
from core.figures.dendrogram import Dendrogram
from core.figures.pictures import TreePicture
from core.figures.tree_layout import collapsed_to_top
from core.results.base import NEEDS_A_TEST_SET, Caveat, Request, Result, class_flags, mode_source
from core.results.reports.classifier_output import labelled_lines
from core.results.reports.cluster_output import cluster_information, cluster_output, evaluation_text, headline
from core.results.source import Source
from core.scheme.capabilities import Problem
from core.scheme.kinds.clusterer import Clusterer, Clustering, clusters_by_names, is_updateable
from core.scheme.shapes.concept_tree import ConceptTree
from core.scheme.shapes.offering import shape_of
from core.support.arrays import Ints
from core.support.errors import DataError, OptionError, counted, shortened
from core.support.notebook import DrawsItself

_NOT_REPEATABLE = "No file holds these clusters. Save the model, load it, and copy a result of that."


@dataclass(frozen=True, eq=False, repr=False)
class SavedClustering(DrawsItself):
    """What a clusterer's model file holds."""

    scheme: Clusterer
    model: Clustering
    header: Dataset
    """With the ignored attributes, which a test set has too."""
    ignored: tuple[int, ...]

    def __str__(self) -> str:
        return str(self.model)

    @property
    def count(self) -> int:
        return self.model.count

    def clusters(self, data: Data) -> Ints:
        """Each row's cluster, from 0, or -1 for none. The data is like the training data, ignored attributes too."""
        if is_frame(data):  # which need not have them
            return self.model.clusters(as_rows_for(without(self.header, self.ignored), data))
        return self.model.clusters(without(as_rows_for(self.header, data), self.ignored))

    def request(self, file: Path | None, test: SuppliedTestSet | None = None) -> "ClusterModelRequest":
        return ClusterModelRequest(self.scheme, self.header, self, file, test)


@dataclass(frozen=True, eq=False, repr=False)
class ClustererResult(Result):
    stored_as = "ClusterOutput"
    former_fields: ClassVar = {"trial": "evaluation", "assignments": "kept_assignments"}

    request: "ClusterTrainingRequest | ClusterModelRequest"
    saved: SavedClustering
    kept_assignments: Assignments | None
    """None if they are not to be visualized."""
    evaluation: ClusterEvaluation | None = None
    """None if the model was not learnt in this run."""

    @property
    def model(self) -> Clustering:
        return self.saved.model

    @property
    def assignments(self) -> Dataset:
        """The tested rows, with their cluster as the class."""
        if self.kept_assignments is None:
            raise DataError("This run did not store its clusters.")
        return assignments_table(self.kept_assignments)

    def clusters(self, data: Data) -> Ints:
        return self.saved.clusters(data)

    def _shapes(self) -> Iterator[object]:
        yield self.kept_assignments
        yield dendrogram_of(self.model, self.evaluation.data if self.evaluation else None)
        if self.evaluation and (tree := shape_of(self.model, ConceptTree)):
            yield tree.coloured_by(self.evaluation.data)
        yield from self.model._shapes()

    def figures(self) -> Document:
        document: Document = []
        if self.evaluation and (tree := shape_of(self, Dendrogram)):
            document.append(Figure(tree, f"The tree of merges, cut at {counted(tree.count, 'cluster')}."))
        if concepts := shape_of(self, ConceptTree):
            document.append(Figure(TreePicture(concepts, collapsed_to_top(concepts)), "The tree of clusters."))
        if self.evaluation and self.kept_assignments:
            document.append(Figure(report_picture(self.evaluation), "The cluster of each row."))
        return document

    def working(self, brief: bool = False) -> Document:
        return clustering_working(self.evaluation) if self.evaluation else []

    @property
    def steps(self) -> list[str]:
        """The titles of the iterations or merges that `working_of` can show."""
        return clustering_steps(self.model) if self.evaluation else []

    def working_of(self, step: int) -> Document:
        """One of the `steps`, counted from 0."""
        if self.evaluation is None or not 0 <= step < len(self.steps):
            raise OptionError(f"There is no step {step}: this result has {len(self.steps)}, counted from 0.")
        return step_of_clustering(self.evaluation, step)


@dataclass(frozen=True, eq=False)
class ClusterTrainingRequest(Request):
    """Learn a clustering, and assign the test rows to its clusters."""

    stored_as = "ClusterRequest"

    scheme: Clusterer
    mode: Mode = field(default_factory=TrainingSet)
    ignored: tuple[int, ...] = ()
    keep_assignments: bool = True

    @property
    def test(self) -> str:
        return str(self.mode) + (f", {len(self.ignored)} ignored" if self.ignored else "")

    def problems(self) -> list[Problem]:
        return obstacles(self.scheme, self.data, self.mode, self.ignored)

    def caveat(self, source: Source) -> Caveat | None:
        if (found := self.steps_caveat(source)) or 0 in left_out(self.data, self.mode, self.ignored):
            return found
        if not clusters_by_names(self.scheme, self.data):
            return None
        name = shortened(self.data.attributes[0].name, 30)
        message = f"'{name}' looks like the rows' names, but was clustered too. Ignore it, and the rows go by it."
        return Caveat(message, "Use as row names", (source, replace(self, ignored=(0, *self.ignored))))

    def information(self) -> str:
        return cluster_information(self.scheme, self.data, self.mode, self.ignored)

    def run(self) -> ClustererResult:
        evaluation = run_clusterer(self.scheme, self.data, self.mode, self.ignored)
        saved = SavedClustering(self.scheme, evaluation.model, self.data.header(), evaluation.ignored)
        summary = headline(evaluation.assignments, (evaluation.split_model or evaluation.model).fit_text())
        kept = evaluation.assignments if self.keep_assignments else None
        return ClustererResult(self, cluster_output(evaluation), summary, saved, kept, evaluation)

    @property
    def test_set(self) -> SuppliedTestSet | None:
        return self.mode if isinstance(self.mode, SuppliedTestSet) else None

    def python(self) -> list[str]:
        mode = mode_source(self.mode)
        ignore = f", ignore={[self.data.attributes[index].name for index in self.ignored]!r}" if self.ignored else ""
        return [
            f"result = pukeko.cluster({self.scheme.line!r}, data, pukeko.{mode}{ignore})",
            "print(pukeko.report(result))",
        ]

    def flags(self, data_file: str, test_file: str) -> list[str]:
        flags = ["-t", data_file, *(["-ignore", range_text(self.ignored)] if self.ignored else [])]
        flags += ["-force-batch-training"] if is_updateable(self.scheme) else []
        match self.mode:
            case ClassesToClusters():
                return [*flags, *class_flags(self.data)]
            case PercentageSplit(percent):
                return [*flags, "-split-percentage", str(percent)]
        return flags + (["-T", test_file] if self.test_set else [])


@dataclass(frozen=True, eq=False)
class ClusterModelRequest(Request):
    """Show an existing model, and perhaps assign a test set to its clusters. `data` is its header."""

    stored_as = "ClusteringRequest"

    saved: SavedClustering
    file: Path | None
    mode: SuppliedTestSet | None

    @property
    def test(self) -> str:
        return "new test set" if self.mode else ""

    @property
    def test_set(self) -> SuppliedTestSet | None:
        return self.mode

    @property
    def model_file(self) -> Path | None:
        return self.file

    def problems(self) -> list[Problem]:
        return self.mode.problems(self.data) if self.mode else []

    def information(self) -> str:
        return cluster_information(self.saved.scheme, self.data, None, self.saved.ignored)

    def run(self) -> ClustererResult:
        text = f"{self.information()}=== Clustering model ===\n\n{self.saved.model}\n"
        if self.mode is None:
            return ClustererResult(self, text, "loaded", self.saved, None)
        found = assign(self.saved.model, self.mode.test_data(self.data), self.saved.ignored)
        facts = labelled_lines([("Relation:", found.data.relation), ("Instances:", len(found.data))])
        text += f"\n=== Re-evaluation on test set ===\n\nUser supplied test set\n{facts}\n{evaluation_text(found)}\n"
        return ClustererResult(self, text, headline(found), self.saved, found)

    def python(self) -> list[str]:
        if self.file is None:
            raise OptionError(_NOT_REPEATABLE)
        return ["print(pukeko.report(pukeko.reevaluate(model, test)))" if self.mode else "print(model)"]

    def flags(self, data_file: str, test_file: str) -> list[str]:
        if self.file is None or self.mode is None:
            raise OptionError(_NOT_REPEATABLE if self.file is None else NEEDS_A_TEST_SET)
        return ["-l", str(self.file.absolute()), "-T", test_file]
