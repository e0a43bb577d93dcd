"""Drawing a rectangle or a polygon, corner by corner."""

from enum import Enum

from core.figures.scatter import Corners

Place = tuple[float, float]


class Tool(Enum):
    INSTANCE = "Select Instance"
    RECTANGLE = "Rectangle"
    POLYGON = "Polygon"

    @property
    def advice(self) -> str:
        return {
            Tool.INSTANCE: "Scroll to zoom, and drag to move.",
            Tool.RECTANGLE: "Drag a rectangle, then press Submit to keep the instances in it.",
            Tool.POLYGON: "Click the corners and right-click to close. Then press Submit.",
        }[self]


class OutlineDraft:
    """An outline that is not finished yet."""

    def __init__(self, tool: Tool) -> None:
        self.tool = tool
        self.fixed: list[Place] = []

    def corners(self, pointer: Place | None = None) -> Corners:
        """With the pointer as one more corner."""
        places = self.fixed + ([pointer] if pointer and self.fixed else [])
        if self.tool is Tool.RECTANGLE and len(places) > 1:
            (x1, y1), (x2, y2) = places[:2]
            return (x1, y1), (x2, y1), (x2, y2), (x1, y2)
        return tuple(places)

    @property
    def is_complete(self) -> bool:
        return self.tool is Tool.RECTANGLE and len(self.fixed) == 2

    def finish(self) -> Corners:
        """The outline, or nothing if it encloses nothing; and start afresh."""
        corners, self.fixed = self.corners(), []
        return corners if len(set(corners)) > 2 else ()
