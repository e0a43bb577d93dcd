"""What the API gives for a run of Cluster, Associate or Select attributes."""

from dataclasses import dataclass
from typing import TYPE_CHECKING, Protocol

from core.api.arguments import expect_data
from core.dataset.headers import matched
from core.dataset.table import Dataset
from core.support.arrays import Ints

if TYPE_CHECKING:  # a script that only classifies does not wait for these
    from core.documents.blocks import Document
    from core.results.associate import AssociateOutput, AssociateRequest
    from core.results.cluster import ClusterOutput, ClusterRequest
    from core.scheme.kinds.clusterer import Clustering


class Findings(Protocol):
    """`core.report` and `core.explain` take any of these."""

    @property
    def text(self) -> str: ...

    def working(self) -> "Document": ...


@dataclass(frozen=True, eq=False, repr=False)
class ClusterResult:
    request: "ClusterRequest"
    output: "ClusterOutput"

    def __repr__(self) -> str:
        return f"<Clustering by {self.request.scheme.short_name()}: {self.output.headline}>"

    @property
    def text(self) -> str:
        return self.output.text

    @property
    def model(self) -> "Clustering":
        return self.output.saved.model

    @property
    def assignments(self) -> Dataset:
        from core.figures.cluster_plots import assignments_table

        assert self.output.assignments is not None
        return assignments_table(self.output.assignments)

    def clusters(self, data: Dataset) -> Ints:
        """Each row's cluster, from 0, or -1 for none. The data is like the training data, ignored attributes too."""
        from core.evaluation.clustering import without

        expect_data(data)
        return self.model.clusters(without(matched(self.request.data, data), self.output.saved.ignored))

    def working(self) -> "Document":
        return self.request.working(self.output)


@dataclass(frozen=True, eq=False, repr=False)
class AssociationResult:
    request: "AssociateRequest"
    output: "AssociateOutput"

    def __repr__(self) -> str:
        return f"<Associations by {self.request.scheme.short_name()}: {self.output.headline}>"

    @property
    def text(self) -> str:
        return self.output.text

    @property
    def rules(self) -> Dataset:
        """A row for each rule, with its two sides, its metrics and its counts."""
        return self.output.found.rules

    def working(self) -> "Document":
        from core.explain.hooks import associations_working

        return associations_working(self.request.scheme, self.request.data, self.output.found)
