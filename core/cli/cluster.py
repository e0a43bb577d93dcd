"""`pukeko run` and `pukeko explain` for a clusterer."""

from core import documents, explain
from core.cli.commands import Command
from core.cli.inputs import DataFlags
from core.compat.numbers import aligned
from core.dataset.ranges import range_indices
from core.evaluation.clustering import Assignments, ClusterEvaluation, assign, cross_validated_likelihood, run_clusterer
from core.evaluation.modes import ClassesToClusters, Mode, PercentageSplit, SuppliedTestSet, TrainingSet
from core.results.reports.cluster_output import assignment_listing, evaluation_text
from core.scheme.kinds.clusterer import Clusterer
from core.scheme.option_types import Range
from core.scheme.options import attribute_range, integer, real, switch, text
from core.support import progress


class ClusteringFlags(DataFlags):
    training_file: str = text("-t", help="The data to cluster: a file, or the name of a sample.")
    test_file: str = text("-T", help="Other data to deal into the clusters.")
    class_attribute: str = text(
        "-c", label="class", help="Leave this attribute out, and compare the clusters with it: number, name or last."
    )
    ignored: str = attribute_range("-ignore", help="Attributes to leave out, as Ignore attributes does.")
    split_percentage: float = real("-split-percentage", 0, help="Also cluster this much of the rows; test on the rest.")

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
        with progress.stage(0.1, 1):
            return run_clusterer(clusterer, data, mode, range_indices(self.ignored, data))


class ClusterCommand(ClusteringFlags, Command):
    listed_attributes: str = text("-p", help="Print only each row's cluster, with these attributes; 0 for none.")
    folds: int = integer("-x", 0, least=0, help="For EM, add the log likelihood by cross-validation in so many folds.")
    seed: int = integer("-s", 1, help="Seeds the shuffle of that cross-validation.")
    force_batch_training: bool = switch("-force-batch-training", inert=True, help="Pukeko always learns in one batch.")

    def run(self, clusterer: Clusterer, typed_options: list[str]) -> str:
        evaluation = self._evaluation(clusterer, "run")
        model = evaluation.model
        if self.listed_attributes:
            wanted = Range(flag="-p", label="The attributes to list").parse(self.listed_attributes)
            assignments = evaluation.assignments
            return assignment_listing(assignments, range_indices(wanted, assignments.data))
        if isinstance(evaluation.mode, ClassesToClusters):
            return f"{_heading('training data')}{model}{evaluation_text(evaluation.assignments)}"
        if isinstance(evaluation.mode, TrainingSet):
            return f"{model}{_stats('training data', evaluation.assignments)}{self._cross_validation(evaluation)}"
        report = f"{model}{_stats('training data', assign(model, evaluation.data, evaluation.ignored))}"
        if evaluation.split_model:
            report += f"\n\n=== Model of training split ===\n{evaluation.split_model}"
        return report + _stats("test split" if evaluation.split_model else "testing data", evaluation.assignments)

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
