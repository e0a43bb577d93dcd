"""An option whose value is a cost matrix. The editor opens the cost editor for it."""

from typing import Any, Unpack

from core.formats.cost_matrix import CostMatrix, named_costs
from core.scheme.option_types import TypedOption
from core.scheme.options import Details, declared
from core.support.errors import DataError, OptionError


class Costs(TypedOption):
    """None until one is given. A file is read at once, so the scheme and its command line hold the matrix itself."""

    file_flag: str

    @property
    def flags(self) -> tuple[str, ...]:
        return self.flag, self.file_flag

    accepts = "a cost matrix such as [0 5; 1 0], or a file that has one"

    def _read(self, text: str) -> CostMatrix | None:
        try:
            return named_costs(text.strip())
        except DataError as error:
            raise OptionError(str(error)) from None

    def _valid(self, value: Any) -> CostMatrix | None:
        if isinstance(value, str):
            return self._read(value)
        if value is None:
            return None
        try:
            return CostMatrix.of(value.cells if isinstance(value, CostMatrix) else value)
        except (DataError, TypeError):
            raise ValueError(value) from None

    def text(self, value: CostMatrix | None) -> str:
        return "" if value is None else str(value)


def cost_option(flag: str, file_flag: str, **details: Unpack[Details]) -> CostMatrix | None:
    return declared(Costs(flag=flag, file_flag=file_flag, **details), None)
