"""PrincipalComponents as an evaluator: it makes the components, and ranks those."""

from dataclasses import dataclass, replace

import numpy as np

from core.algorithms.filters.unsupervised.attribute import principal_components as shared
from core.algorithms.filters.unsupervised.attribute.remove import Remove
from core.compat.numbers import aligned
from core.dataset.attribute import Attribute
from core.dataset.table import Dataset, bare_header
from core.scheme.kinds.filter import Conversion, FittedFilter
from core.scheme.kinds.selection import Transformer, TransformingScorer
from core.scheme.options import switch
from core.support.arrays import Floats
from core.support.storable import storable

MOST_PRINTED = 500
"""The inputs past which the report leaves out its two tables, which grow with the square of their number."""

_NOISE = 1e-12  # of the total variance


class PrincipalComponents(Transformer):
    """Makes new attributes, uncorrelated mixtures of the old ones, and ranks them by the variance that they hold.

    Missing values are filled in, labels become 0/1 attributes, and every attribute is standardized. The components
    are the eigenvectors of the correlation matrix. A component's merit is the share of the variance that is still left
    after it and those before it. The class plays no part, so a component that ranks high need not predict it.

    A component means the same with all its signs reversed, so the signs may differ from another program's.
    """

    full_name = "weka.attributeSelection.PrincipalComponents"
    capabilities = shared.PrincipalComponents.capabilities

    center_data: bool = shared.center_data()
    variance_covered: float = shared.variance_covered()
    maximum_attribute_names: int = shared.maximum_attribute_names()
    transform_back_to_original: bool = switch(
        "-O", common=True, help="Rebuild the attributes from the kept components, which smooths away the rest."
    )

    def _learn(self, data: Dataset) -> "ComponentScorer":
        analyser = shared.PrincipalComponents(
            variance_covered=self.variance_covered,
            maximum_attribute_names=self.maximum_attribute_names,
            center_data=self.center_data,
        )
        data = replace(data, weights=np.ones(len(data)), history=())
        return ComponentScorer(self, data, analyser.analysis(data))


@storable("back from principal components")
@dataclass(frozen=True, eq=False)
class BackProjection:
    projection: shared.Projection
    attributes: tuple[Attribute, ...]
    means: Floats
    scales: Floats
    """What each attribute was divided by."""

    def __call__(self, data: Dataset) -> Dataset:
        scores = self.projection(data)
        scaled = self.projection.directions.T @ scores.block(scores.predictors)
        values = scaled * self.scales[:, np.newaxis] + self.means[:, np.newaxis]
        return shared.with_predictors(scores, self.attributes, values)


class ComponentScorer(TransformingScorer):
    def __init__(self, evaluator: PrincipalComponents, data: Dataset, analysis: shared.Analysis) -> None:
        self.evaluator = evaluator
        self.data = data
        self.analysis = analysis
        self.inputs = tuple(analysis.inputs.attributes[index] for index in analysis.inputs.predictors)
        self.shares = analysis.variances / analysis.variances.sum()
        """Of the variance, for every component."""
        conversion: Conversion = analysis.projection
        relation = f"{self._prepared_relation()}_principal components"
        if evaluator.transform_back_to_original:
            values = analysis.inputs.block(analysis.inputs.predictors)
            scales = np.ones(len(values)) if evaluator.center_data else values.std(axis=1, ddof=1)
            attributes = tuple(Attribute(each.name) for each in self.inputs)
            conversion = BackProjection(analysis.projection, attributes, values.mean(axis=1), scales)
            relation = f"{data.relation}->PC->original space"
        self.transformation = FittedFilter(bare_header(data), conversion, relation, evaluator.full_name)

    def _prepared_relation(self) -> str:
        """Weka takes out the constant attributes and the class with Remove, and each step adds to the name."""
        *_, removal, scaling = self.analysis.projection.preparation
        binary = removal.header
        kept = {each.name for each in self.analysis.inputs.attributes}
        removed = [index for index in binary.predictors if binary.attributes[index].name not in kept]
        removed += [] if binary.class_index is None else [binary.class_index]
        step = f"-{Remove.full_name}-R{','.join(str(index + 1) for index in removed)}" if removed else ""
        return f"{binary.relation}{step}-{scaling.name}"

    def merits(self) -> Floats:
        """There is one to spare, for the class."""
        if self.evaluator.transform_back_to_original:
            return np.ones(len(self.inputs) + 1)
        left = np.append(1 - self.shares.cumsum(), 0)
        return np.where(left < _NOISE, 0, left)

    @property
    def text(self) -> str:
        analysis = self.analysis
        components = analysis.projection.components
        figures = np.column_stack([analysis.variances, self.shares, self.shares.cumsum()])
        eigenvalues = "eigenvalue\tproportion\tcumulative\n" + _named_lines(figures, components, 9, 5)
        text = "\tPrincipal Components Attribute Transformer\n\n"
        if len(self.inputs) > MOST_PRINTED:
            text += f"The matrix and the eigenvectors of over {MOST_PRINTED} attributes are left out.\n\n{eigenvalues}"
        else:
            lines = (
                "".join(f"{aligned(each, 6, 2)} " for each in line) + "\n" for line in analysis.covariances.tolist()
            )
            headings = "".join(f" V{number + 1}\t" for number in range(len(components)))
            text += (
                f"{'Covariance' if self.evaluator.center_data else 'Correlation'} matrix\n{''.join(lines)}\n\n"
                f"{eigenvalues}\nEigenvectors\n{headings}\n"
                f"{_named_lines(analysis.projection.directions.T, self.inputs, 7, 4)}"
            )
        if self.evaluator.transform_back_to_original:
            text += "\nPC space transformed back to original space.\n"
            text += "(Note: can't evaluate attributes in the original space)\n"
        return text


def _named_lines(table: Floats, attributes: tuple[Attribute, ...], width: int, decimals: int) -> str:
    """As many lines of the table as there are attributes, each followed by the name of one."""
    return "".join(
        "".join(f"{aligned(each, width, decimals)}\t" for each in line) + f"{attribute.name}\n"
        for line, attribute in zip(table.tolist(), attributes, strict=False)
    )
