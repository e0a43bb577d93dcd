"""The plot matrix: every attribute against every other."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

from core.compat.arithmetic import round_half_up
from core.dataset.table import Dataset
from core.figures.colouring import Colouring, Rgba
from core.figures.points import Points, dot_diameter, shuffled_rows
from core.figures.scales import Scale, jitter_offsets
from core.support.arrays import Floats, Ints
from core.support.errors import counted


@dataclass(frozen=True, eq=False)
class MatrixPicture:
    data: Dataset
    across: Sequence[int]
    """The attributes of the columns, from the left."""
    down: Sequence[int]
    """Those of the rows, from the top."""
    colour: int | None = None
    plot_size: int = 100
    """The side of a cell, in pixels."""
    point_size: int = 1
    jitter: float = 0.0
    percent: float = 100.0
    """The share of the rows that is drawn, picked by `seed`."""
    seed: int = 1

    @cached_property
    def rows(self) -> Ints:
        count = max(1, round_half_up(len(self.data) * self.percent / 100))
        return shuffled_rows(len(self.data), self.seed)[:count]

    @cached_property
    def colouring(self) -> Colouring:
        return Colouring(self.data, self.colour)

    @property
    def caption(self) -> str:
        whole = counted(len(self.data), "instance")
        return whole if len(self.rows) == len(self.data) else f"a sample of {len(self.rows)} of {whole}"

    def scale(self, index: int) -> Scale:
        """That of all the rows, so that sampling moves no point."""
        return Scale.of(self.data.attributes[index], self.data.column(index), self.jitter)

    def places(self, index: int, axis: int) -> Floats:
        """Where the rows lie in the cells that have this attribute across (axis 0) or up (axis 1)."""
        return self.scale(index).places(self.data.column(index)[self.rows], self._offsets[axis])

    def cell(self, x: Floats, y: Floats) -> Points:
        """From two results of `places`, which a whole column or row of cells shares."""
        return Points(x, y, self._rgba, dot_diameter(len(x)) / 2 + self.point_size - 1)

    @cached_property
    def _offsets(self) -> list[Floats]:
        return [jitter_offsets(len(self.data), axis)[self.rows] for axis in (0, 1)]

    @cached_property
    def _rgba(self) -> Rgba:
        return self.colouring.rgba[self.rows]
