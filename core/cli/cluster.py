"""`pukeko run` and `pukeko explain` for a clusterer."""

from core import documents, explain, results, storage
from core.cli.commands import Command
from core.cli.inputs import DataFlags, note
from core.compat.numbers import aligned
from core.dataset.ranges import range_indices
from core.evaluation.clustering import Assignments, ClusterEvaluation, assign, cross_validated_likelihood, run_clusterer
from core.evaluation.modes import ClassesToClusters, Mode, PercentageSplit, SuppliedTestSet, TrainingSet
from core.results.reports.cluster_output import assignment_listing, evaluation_text
from core.scheme.base import path_of, refuse
from core.scheme.kinds.clusterer import Clusterer, Clustering, is_updateable
from core.scheme.option_types import Range
from core.scheme.options import attribute_range, integer, real, switch, text
from core.scheme.shapes.offering import shape_of
from core.scheme.shapes.tree import DotGraph
from core.support import progress
from core.support.errors import OptionError
from core.support.writing import write_text


class ClusteringFlags(DataFlags):
    training_file: str = text("-t", help="The data to cluster: a file, or the name of a sample.")
    test_file: str = text("-T", help="Other data to deal into the clusters.")
    class_attribute: str = text(
        "-c", label="class", help="Leave this attribute out, and compare the clusters with it: number, name or last."
    )
    ignored: str = attribute_range("-ignore", help="Attributes to leave out, as Ignore attributes does.")
    split_percentage: float = real("-split-percentage", 0, help="Also cluster this much of the rows; test on the rest.")
    force_batch_training: bool = switch(
        "-force-batch-training", help="Do not feed Cobweb or Canopy row by row. They then learn as in the Cluster tab."
    )

    def conflict(self) -> str | None:
        if sum(map(bool, (self.test_file, self.class_attribute, self.split_percentage))) > 1:
            return "-T, -c and -split-percentage are three ways to test. Choose one; -ignore leaves out an attribute."
        return None

    def _evaluation(self, clusterer: Clusterer, verb: str) -> ClusterEvaluation:
        data = self._training_data(self.training_file, self.class_attribute, f"{verb} {clusterer.short_name()} -t iris")
        mode: Mode = ClassesToClusters() if self.class_attribute else TrainingSet()
        if self.test_file:
            with progress.stage(0.1, 0.1):
                mode = SuppliedTestSet(self._companion(self.test_file, data))
        elif self.split_percentage:
            mode = PercentageSplit(self.split_percentage)
        row_by_row = is_updateable(clusterer) and not self.force_batch_training
        if row_by_row:
            note("It learns row by row here. For the Cluster tab's result, add -force-batch-training.")
        with progress.stage(0.1, 1):
            return run_clusterer(clusterer, data, mode, range_indices(self.ignored, data), row_by_row)


class ClusterCommand(ClusteringFlags, Command):
    listed_attributes: str = text("-p", help="Print only each row's cluster, with these attributes; 0 for none.")
    folds: int = integer("-x", 0, least=0, help="For EM, add the log likelihood by cross-validation in so many folds.")
    seed: int = integer("-s", 1, help="Seeds the shuffle of that cross-validation.")
    save_to: str = text("-d", help="Save the model of all the training data in this file.")
    load_from: str = text("-l", help="Deal the rows of -T into the clusters of the model in this file.")
    graph_file: str = text("-g", help="Write Cobweb's tree to this file, for Graphviz.")

    def run(self, clusterer: Clusterer, typed_options: list[str]) -> str:
        if self.load_from:
            return self._retest(clusterer, typed_options)
        evaluation = self._evaluation(clusterer, "run")
        model = evaluation.model
        if self.save_to:  # most commands save nothing, so `core.storage` is imported lazily
            saved = results.SavedClustering(clusterer, model, evaluation.data.header(), evaluation.ignored)
            storage.write_model(saved, self.save_to)
        self._write_graph(clusterer, model)
        if self.listed_attributes:
            return self._listing(evaluation.assignments)
        if isinstance(evaluation.mode, ClassesToClusters):
            return f"{_heading('training data')}{model}{evaluation_text(evaluation.assignments)}"
        if isinstance(evaluation.mode, TrainingSet):
            return f"{model}{_stats('training data', evaluation.assignments)}{self._cross_validation(evaluation)}"
        report = f"{model}{_stats('training data', assign(model, evaluation.data, evaluation.ignored))}"
        if evaluation.split_model:
            report += f"\n\n=== Model of training split ===\n{evaluation.split_model}"
        return report + _stats("test split" if evaluation.split_model else "testing data", evaluation.assignments)

    def _retest(self, named: Clusterer, typed_options: list[str]) -> str:
        if self.training_file and (self.test_file or not self.listed_attributes):
            raise OptionError("-l uses a model that is trained already. Name the data with -T, and leave out -t.")
        if typed_options:
            raise OptionError(f"A saved model keeps its own options. Leave out {' '.join(typed_options)}.")
        if self.class_attribute or self.ignored or self.split_percentage or self.folds:
            raise OptionError("-c, -ignore, -split-percentage and -x concern learning, so they do not go with -l.")
        if self.listed_attributes and not (self.test_file or self.training_file):
            raise OptionError("-p lists the cluster of each row. Name the data with -T.")
        saved, notes = storage.read_clustering(self.load_from)
        if saved.scheme.full_name != named.full_name:
            maker = path_of(saved.scheme.full_name)
            raise OptionError(
                f"{self.load_from} holds a model of {maker}, not {named.short_name()}. Use: pukeko run {maker}"
            )
        note(*notes)
        if self.save_to:
            storage.write_model(saved, self.save_to)
        self._write_graph(named, saved.model)
        report = f"{saved.model}{_heading('training data')}"  # as in Weka, though there are none
        if not (name := self.test_file or self.training_file):
            return report
        mode = SuppliedTestSet(self._companion(name, saved.header))
        refuse(saved.request(None, mode).problems())
        found = assign(saved.model, mode.test_data(saved.header), saved.ignored)
        return self._listing(found) if self.listed_attributes else report + _stats("testing data", found)

    def _write_graph(self, clusterer: Clusterer, model: Clustering) -> None:
        if not self.graph_file:
            return
        if graph := shape_of(model, DotGraph):
            write_text(self.graph_file, [graph.write(), "\n"])
        else:
            note(f"{clusterer.short_name()} has no graph, so -g wrote nothing. Cobweb has one.")

    def _listing(self, assignments: Assignments) -> str:
        wanted = Range(flag="-p", label="The attributes to list").parse(self.listed_attributes)
        return assignment_listing(assignments, range_indices(wanted, assignments.data))

    def _cross_validation(self, evaluation: ClusterEvaluation) -> str:
        if not self.folds or evaluation.assignments.log_likelihood is None:  # Weka too passes over -x without densities
            return ""
        likelihood = cross_validated_likelihood(evaluation.clusterer, evaluation.training_data, self.folds, self.seed)
        return f"\n{self.folds} fold CV Log Likelihood: {aligned(likelihood, 6, 4)}\n"


class ExplainClusterCommand(ClusteringFlags, Command):
    def run(self, clusterer: Clusterer, typed_options: list[str]) -> str:
        return documents.document_text(explain.clustering_working(self._evaluation(clusterer, "explain"))).rstrip("\n")


def _heading(rows: str) -> str:
    return f"\n\n=== Clustering stats for {rows} ===\n\n"


def _stats(rows: str, assignments: Assignments) -> str:
    return _heading(rows) + evaluation_text(assignments, brief=True)
