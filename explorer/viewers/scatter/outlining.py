"""Drawing a rectangle, a polygon or a polyline, corner by corner."""

from enum import Enum

from core.figures.scatter import PLOT_REACH
from core.scheme.shapes.regions import Corners, Outline, OutlineKind

Place = tuple[float, float]


class Tool(Enum):
    INSTANCE = "Select Instance"
    RECTANGLE = "Rectangle"
    POLYGON = "Polygon"
    POLYLINE = "Polyline"

    @property
    def advice(self) -> str:
        return {
            Tool.INSTANCE: "Scroll to zoom, and drag to move.",
            Tool.RECTANGLE: "Drag a rectangle round some instances. Then press Submit.",
            Tool.POLYGON: "Click the corners and right-click to close. Then press Submit.",
            Tool.POLYLINE: "Click along a line and right-click to end. It selects what is on its right.",
        }[self]


class OutlineDraft:
    """An outline that is not finished yet."""

    def __init__(self, tool: Tool) -> None:
        self.tool = tool
        self.fixed: list[Place] = []

    def corners(self, pointer: Place) -> Corners:
        """What to show, with the pointer as one more corner."""
        places = [*self.fixed, pointer] if self.fixed else []
        outline = self._outline(places)
        return outline.corners(PLOT_REACH) if outline else tuple(places)

    @property
    def is_complete(self) -> bool:
        return self.tool is Tool.RECTANGLE and len(self.fixed) == 2

    def finish(self) -> Outline | None:
        """The outline, unless it encloses nothing; and start afresh."""
        outline = self._outline(self.fixed)
        self.fixed = []
        return outline

    def _outline(self, places: list[Place]) -> Outline | None:
        if self.tool is Tool.RECTANGLE:
            is_whole = len(places) == 2 and places[0][0] != places[1][0] and places[0][1] != places[1][1]
        else:
            is_whole = len(set(places)) > (2 if self.tool is Tool.POLYGON else 1)
        return Outline(OutlineKind[self.tool.name], tuple(places)) if is_whole else None
