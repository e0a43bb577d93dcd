"""PrincipalComponents: new attributes along the directions in which the data varies most."""

from dataclasses import dataclass, replace
from typing import NamedTuple

import numpy as np

from core.algorithms.filters.unsupervised.attribute.nominal_to_binary import NominalToBinary
from core.algorithms.filters.unsupervised.attribute.remove import RemoveUseless
from core.algorithms.filters.unsupervised.attribute.replace_missing import ReplaceMissingValues
from core.algorithms.filters.unsupervised.attribute.scaling import Center, Standardize
from core.compat.numbers import aligned
from core.compat.sorting import weka_order
from core.dataset.attribute import Attribute
from core.dataset.table import Dataset
from core.scheme.capabilities import ALL_BUT_STRINGS, Capabilities
from core.scheme.kinds.filter import Conversion, Filter, FittedFilter
from core.scheme.options import integer, real, switch
from core.support import libraries
from core.support.arrays import Floats
from core.support.errors import DataError
from core.support.storable import storable

MOST_INPUTS = 5_000
"""Memory grows with the square of the number of attributes, and time with its cube."""


def variance_covered() -> float:
    return real("-R", 0.95, above=0, most=1, common=True, help="Keep enough components for this share of the variance.")


def maximum_attribute_names() -> int:
    return integer("-A", 5, common=True, help="The most terms in a name, or -1 for all.")


def center_data() -> bool:
    return switch(
        "-C", common=True, help="Only centre the attributes, so using the covariance matrix, not the correlations."
    )


class Analysis(NamedTuple):
    inputs: Dataset
    """The data as numbers, complete and without constant attributes, but not yet centred or standardized."""
    covariances: Floats
    variances: Floats
    """Of every component, kept or not, largest first."""
    projection: "Projection"


class PrincipalComponents(Filter):
    """Replaces the attributes by a few uncorrelated mixtures of them that keep most of their variance.

    Missing values are filled in, labels become 0/1 attributes, and every attribute is standardized. The components
    are the eigenvectors of the correlation matrix, largest variance first. Each is named after its largest
    coefficients. The class plays no part, and comes last.

    A component means the same with all its signs reversed, so the signs may differ from another program's.
    """

    full_name = "weka.filters.unsupervised.attribute.PrincipalComponents"
    heeds_row_weights = False
    capabilities = Capabilities(attributes=ALL_BUT_STRINGS, splits_labels=True)

    variance_covered: float = variance_covered()
    maximum_attribute_names: int = maximum_attribute_names()
    maximum_attributes: int = integer("-M", -1, common=True, help="The most components to keep, or -1 for no limit.")
    center_data: bool = center_data()

    def _learn(self, data: Dataset) -> Conversion:
        return self.analysis(data).projection

    def analysis(self, data: Dataset) -> Analysis:
        preparation = []
        for step in (ReplaceMissingValues(), NominalToBinary(), RemoveUseless()):
            varies = (np.ptp(data.column(each)) for each in data.predictors if len(data))
            if isinstance(step, RemoveUseless) and not any(varies):
                raise DataError("PrincipalComponents needs an attribute, besides the class, with two different values.")
            fitted, data = step.fit_and_apply(data)
            preparation.append(fitted)
        if len(data.predictors) > MOST_INPUTS:
            raise DataError(
                f"PrincipalComponents takes at most {MOST_INPUTS} attributes, counting one for each label, and here "
                f"there are {len(data.predictors)}. Remove some first."
            )
        fitted, scaled = (Center() if self.center_data else Standardize()).fit_and_apply(data)
        inputs = scaled.block(data.predictors)
        with np.errstate(over="ignore", invalid="ignore"):
            covariances = inputs @ inputs.T / (len(data) - 1)
        if not (np.isfinite(covariances).all() and covariances.any()):
            raise DataError("The values are too large or too small for their variance to be worked out. Scale them.")
        variances, directions = _eigenvectors(covariances)
        kept = directions[: self._count(variances)]
        names = [data.attributes[index].name for index in data.predictors]
        components = _distinct([self._name(each, names) for each in kept])
        return Analysis(data, covariances, variances, Projection((*preparation, fitted), kept, components))

    def _count(self, variances: Floats) -> int:
        covered = variances.cumsum()
        enough = int((covered / covered[-1]).searchsorted(self.variance_covered)) + 1
        return min(enough, self.maximum_attributes) if self.maximum_attributes > 0 else enough

    def _name(self, direction: Floats, names: list[str]) -> str:
        most = self.maximum_attribute_names if self.maximum_attribute_names > 0 else len(names)
        sizes = -np.abs(direction)
        shown = sizes.argsort()[: most + 1]
        # Replaying Weka's sort is slow, and only matters for ties.
        shown = (shown if np.diff(sizes[shown]).all() else weka_order(sizes))[:most]
        terms = (f"{'+' if direction[i] >= 0 else ''}{aligned(direction[i], 5, 3)}{names[i]}" for i in shown)
        return "".join(terms).removeprefix("+") + ("..." if len(shown) < len(names) else "")

    def _relation(self, data: Dataset) -> str:
        return super()._relation(replace(data, relation=f"{data.relation}_principal components"))


def _distinct(names: list[str]) -> tuple[Attribute, ...]:
    """Short names can coincide. A repeat gets the component's number."""
    unique = (f"{name}_{number}" if names.index(name) < number - 1 else name for number, name in enumerate(names, 1))
    return tuple(map(Attribute, unique))


def _eigenvectors(matrix: Floats) -> tuple[Floats, Floats]:
    """The eigenvalues, largest first, and a unit eigenvector for each, one a line.

    The signs that a library gives depend on the machine. These follow a rule, which mostly gives Weka's: in the basis
    that makes the matrix tridiagonal, working from its last column, the largest entry is positive.
    """
    values, vectors = np.linalg.eigh(matrix)
    basis = libraries.scipy.linalg.hessenberg(matrix[::-1, ::-1], calc_q=True)[1][::-1]
    in_basis = vectors.T @ basis
    largest = in_basis[np.arange(len(values)), np.abs(in_basis).round(9).argmax(axis=1)]
    return np.maximum(values, 0)[::-1], (vectors * np.sign(largest)).T[::-1]


@storable("principal components")
@dataclass(frozen=True, eq=False)
class Projection:
    preparation: tuple[FittedFilter, ...]
    directions: Floats
    components: tuple[Attribute, ...]

    def __call__(self, data: Dataset) -> Dataset:
        data = self.prepared(data)
        return with_predictors(data, self.components, self.directions @ data.block(data.predictors))

    def prepared(self, data: Dataset) -> Dataset:
        for step in self.preparation:
            data = step.apply(data)
        return data


def with_predictors(data: Dataset, attributes: tuple[Attribute, ...], values: Floats) -> Dataset:
    """These attributes in place of the data's own, and then its class."""
    columns = list(zip(attributes, values, strict=True))
    if data.class_index is not None:
        columns.append((data.class_attribute, data.class_values))
    # Hardly a score is 0, so the storage is dense whatever it was.
    return replace(data, columns=np.empty((0, len(data)))).with_columns(columns)
