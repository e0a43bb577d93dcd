"""A run of the Cluster tab."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from pathlib import Path

from core.dataset.ranges import range_text
from core.dataset.table import Dataset
from core.documents.blocks import Document, Figure
from core.evaluation.cluster_modes import ClassesToClusters
from core.evaluation.clustering import Assignments, ClusterTrial, assign, obstacles, run_clusterer
from core.evaluation.modes import Mode, PercentageSplit, SuppliedTestSet, TrainingSet
from core.figures.cluster_plots import dendrogram_of, report_picture
from core.results.base import Case, Output, Request, class_flags
from core.results.reports.classifier_output import labelled_lines
from core.results.reports.cluster_output import cluster_information, cluster_output, evaluation_text, headline
from core.scheme.capabilities import Problem
from core.scheme.kinds.clusterer import Clusterer, Clustering
from core.support.errors import OptionError, counted

_NOT_REPEATABLE = "Only a run that learns its clusters can be copied. Re-apply this model's configuration, and Start."


@dataclass(frozen=True, eq=False)
class SavedClustering:
    """What a clusterer's model file holds."""

    scheme: Clusterer
    model: Clustering
    header: Dataset
    """With the ignored attributes, which a test set has too."""
    ignored: tuple[int, ...]

    def request(self, file: Path | None, test: SuppliedTestSet | None = None) -> "ClusteringRequest":
        return ClusteringRequest(self.scheme, self.header, self, file, test)


@dataclass(frozen=True, eq=False)
class ClusterOutput(Output):
    saved: SavedClustering
    assignments: Assignments | None
    """None if they are not to be visualized."""
    trial: ClusterTrial | None = None
    """None if the model was not learnt in this run."""


@dataclass(frozen=True, eq=False)
class ClusterRequest(Request):
    scheme: Clusterer
    mode: Mode = field(default_factory=TrainingSet)
    ignored: tuple[int, ...] = ()
    keep_assignments: bool = True

    @property
    def test(self) -> str:
        return str(self.mode) + (f", {len(self.ignored)} ignored" if self.ignored else "")

    def problems(self) -> list[Problem]:
        return obstacles(self.scheme, self.data, self.mode, self.ignored)

    def information(self) -> str:
        return cluster_information(self.scheme, self.data, self.mode, self.ignored)

    def run(self) -> ClusterOutput:
        trial = run_clusterer(self.scheme, self.data, self.mode, self.ignored)
        saved = SavedClustering(self.scheme, trial.model, self.data.header(), trial.ignored)
        summary = headline(trial.assignments, (trial.split_model or trial.model).fit_text())
        kept = trial.assignments if self.keep_assignments else None
        return ClusterOutput(cluster_output(trial), summary, saved, kept, trial)

    def figures(self, output: Output) -> Document:
        assert isinstance(output, ClusterOutput)
        assert output.trial is not None
        document: Document = []
        if tree := dendrogram_of(output.saved.model, self.data):
            document.append(Figure(tree, f"The tree of merges, cut at {counted(tree.count, 'cluster')}."))
        return document + (
            [Figure(report_picture(output.trial), "The cluster of each row.")] if self.keep_assignments else []
        )

    def working(self, output: Output, cases: Sequence[Case] = ()) -> Document:
        from core.explain.clustering import trial_working  # the window starts without it

        assert isinstance(output, ClusterOutput)
        assert output.trial is not None
        return trial_working(output.trial)

    @property
    def test_set(self) -> SuppliedTestSet | None:
        return self.mode if isinstance(self.mode, SuppliedTestSet) else None

    def python(self) -> list[str]:
        mode = "SuppliedTestSet(test)" if self.test_set else repr(self.mode)
        ignore = f", ignore={[self.data.attributes[index].name for index in self.ignored]!r}" if self.ignored else ""
        return [f"result = core.cluster({self.scheme.line!r}, data, core.{mode}{ignore})", "print(core.report(result))"]

    def flags(self, data_file: str, test_file: str) -> list[str]:
        flags = ["-t", data_file, *(["-ignore", range_text(self.ignored)] if self.ignored else [])]
        match self.mode:
            case ClassesToClusters():
                return [*flags, *class_flags(self.data)]
            case PercentageSplit(percent):
                return [*flags, "-split-percentage", str(percent)]
        return flags + (["-T", test_file] if self.test_set else [])


@dataclass(frozen=True, eq=False)
class ClusteringRequest(Request):
    """Show a model that exists already, and perhaps deal a test set into its clusters. `data` is its header."""

    saved: SavedClustering
    file: Path | None
    mode: SuppliedTestSet | None

    @property
    def test(self) -> str:
        return "new test set" if self.mode else ""

    @property
    def model_file(self) -> Path | None:
        return self.file

    def problems(self) -> list[Problem]:
        return self.mode.problems(self.data) if self.mode else []

    def information(self) -> str:
        return cluster_information(self.saved.scheme, self.data, None, self.saved.ignored)

    def run(self) -> ClusterOutput:
        text = f"{self.information()}=== Clustering model ===\n\n{self.saved.model}\n"
        if self.mode is None:
            return ClusterOutput(text, "loaded", self.saved, None)
        found = assign(self.saved.model, self.mode.test_data(self.data), self.saved.ignored)
        facts = labelled_lines([("Relation:", found.data.relation), ("Instances:", len(found.data))])
        text += f"\n=== Re-evaluation on test set ===\n\nUser supplied test set\n{facts}\n{evaluation_text(found)}\n"
        return ClusterOutput(text, headline(found), self.saved, found)

    def python(self) -> list[str]:
        raise OptionError(_NOT_REPEATABLE)

    def flags(self, data_file: str, test_file: str) -> list[str]:
        raise OptionError(_NOT_REPEATABLE)
