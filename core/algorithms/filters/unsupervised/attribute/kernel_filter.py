"""KernelFilter: describe each row by how alike it is to each training row."""

from dataclasses import dataclass, replace

import numpy as np

from core.algorithms.classifiers.functions.smo.kernels import Kernel, PolyKernel, RBFKernel, squared_lengths
from core.algorithms.filters.expression_syntax import parse_expression
from core.algorithms.filters.expression_values import evaluate
from core.algorithms.filters.features import whole_path, with_features, with_unit_weights
from core.algorithms.filters.unsupervised.attribute.replace_missing import ReplaceMissingValues
from core.algorithms.filters.unsupervised.attribute.scaling import Center
from core.dataset.attribute import Kind
from core.dataset.headers import differences, matched
from core.dataset.ranges import single_index
from core.dataset.sparse import values_of
from core.dataset.table import Dataset
from core.formats.opening import read_file
from core.scheme.base import refuse
from core.scheme.capabilities import Capabilities, Problem, Remedy
from core.scheme.kinds.filter import Conversion, Filter, FittedFilter
from core.scheme.limits import MOST_CELLS
from core.scheme.options import attribute_position, file_name, nested, switch, text
from core.support.errors import DataError, OptionError, listed
from core.support.storable import storable


class KernelFilter(Filter):
    """Replaces the attributes by one for each training row, which holds the kernel's value for that row and this one.

    A kernel measures how alike two rows are. On these attributes a linear model, such as Logistic, can draw the bent
    boundaries that SMO draws with the same kernel.

    The result has as many attributes as the data has rows. For a large table, name a sample of it as initFile.
    As in Weka, every row of the result has weight 1.
    """

    full_name = "weka.filters.unsupervised.attribute.KernelFilter"
    capabilities = Capabilities(attributes=frozenset({Kind.NUMERIC}))
    heeds_row_weights = False

    checks_turned_off: bool = switch(
        "-no-checks", help="Do not fill in missing values. A row that lacks one then gives missing values."
    )
    init_file: str = file_name("-F", help="Compare each row with the rows of this file, not with the training rows.")
    init_file_class_index: str = attribute_position(
        "-C", "last", listed=lambda scheme: bool(scheme.init_file), help="The class of that file."
    )
    kernel: Kernel = nested("-K", PolyKernel(), base=Kernel, common=True, help="How two rows are compared.")
    kernel_factor_expression: str = text(
        "-kernel-factor", "1", help="Multiplies RBFKernel's gamma. In it, A counts the attributes and N the rows."
    )
    preprocessing: Filter = nested(
        "-P", Center(), base=Filter, common=True, help="What the data goes through first. AllFilter does nothing."
    )

    def __post_init__(self) -> None:
        super().__post_init__()
        parse_expression(self.kernel_factor_expression)  # so that a syntax error shows as soon as it is typed

    @property
    def is_supervised(self) -> bool:
        return self.preprocessing.is_supervised

    def problems(self, data: Dataset) -> list[Problem]:
        if nominal := tuple(index for index in data.predictors if data.attributes[index].is_nominal):
            fault = f"KernelFilter cannot use nominal attributes: {listed([data.attributes[i].name for i in nominal])}"
            return [Problem(f"{fault}. Turn them into numbers with NominalToBinary.", Remedy.SPLIT_LABELS, nominal)]
        return super().problems(data) or ([] if self.init_file else _size_problems(len(data), len(data)))

    def _learn(self, data: Dataset) -> Conversion:
        vectors = self._file_rows(data) if self.init_file else data
        kernel = self._scaled_kernel(vectors)
        fillers = [] if self.checks_turned_off else [ReplaceMissingValues()]
        steps = []
        for each in [*fillers, self.preprocessing]:
            step, vectors = each.fit_and_apply(vectors)
            steps.append(step)
        if not len(vectors):
            raise DataError("KernelFilter has no row to compare with. It needs at least one.")
        vectors = replace(vectors, columns=values_of(vectors), history=())
        if not any(vectors.has_missing[vectors.predictors]):
            with np.errstate(all="ignore"):
                kernel.formula.check(squared_lengths(vectors), np.zeros(0))
        return _KernelValues(tuple(steps), kernel, vectors)

    def _file_rows(self, data: Dataset) -> Dataset:
        rows = read_file(self.init_file, like=data).data
        if found := differences(data, rows):
            raise DataError(f"The file {self.init_file} does not fit this data. It counts as a test set. {found[0]}")
        named = rows.attributes[single_index(self.init_file_class_index, rows)].name
        if data.class_index is not None and named != data.class_attribute.name:
            raise DataError(
                f"initFileClassIndex (-C) names '{named}', but the class here is '{data.class_attribute.name}'. "
                "Make them the same."
            )
        return matched(data, rows)

    def _scaled_kernel(self, vectors: Dataset) -> Kernel:
        sizes = {"A": float(len(vectors.attributes)), "N": float(len(vectors))}
        one_row = vectors.with_rows([[None] * len(vectors.attributes)])
        factor = float(evaluate(parse_expression(self.kernel_factor_expression), one_row, sizes)[0])
        if not isinstance(self.kernel, RBFKernel):
            return self.kernel
        if not 0 <= factor < np.inf:
            raise OptionError(f"kernelFactorExpression (-kernel-factor) must give a number of 0 or more, not {factor}.")
        return replace(self.kernel, gamma=self.kernel.gamma * factor)

    def _convert_first(self, conversion: Conversion, data: Dataset) -> Dataset:
        return with_unit_weights(conversion(data))

    def _relation(self, data: Dataset) -> str:
        return Filter._relation(replace(self, init_file=whole_path(self.init_file)), replace(data, relation="Kernel"))


def _size_problems(rows: int, vectors: int) -> list[Problem]:
    if rows * vectors <= MOST_CELLS:
        return []
    fault = f"KernelFilter would give {rows:,} rows of {vectors:,} attributes, and the limit is {MOST_CELLS:,} values"
    return [Problem(f"{fault}. Keep fewer rows with Resample, or name a small sample as initFile (-F).")]


@storable("kernel values")
@dataclass(frozen=True, eq=False)
class _KernelValues:
    steps: tuple[FittedFilter, ...]
    kernel: Kernel
    vectors: Dataset
    """The rows to compare with, after the steps."""

    def __call__(self, data: Dataset) -> Dataset:
        refuse(_size_problems(len(data), len(self.vectors)))
        rows = data
        for step in self.steps:
            rows = step.apply(rows)
        if len(rows) != len(data):
            raise DataError("The filter in preprocessing (-P) removes rows, which then have no kernel values.")
        with np.errstate(all="ignore"):  # what cannot be worked out becomes missing
            values = self.kernel.formula.matrix(replace(rows, columns=values_of(rows)), self.vectors)
        return with_features(data, (f"Kernel {row}" for row in range(len(self.vectors))), values.T)
