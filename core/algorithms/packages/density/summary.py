"""What the texts of DBSCAN and OPTICS have in common."""

from collections.abc import Sequence

from core.extend import Dataset, java_double


def summary(
    data: Dataset, epsilon: float, min_points: int, count: int, seconds: float, more: Sequence[str] = ()
) -> list[str]:
    """The lines between the title and the rows."""
    return [
        "",
        f"Clustered DataObjects: {len(data)}",
        f"Number of attributes: {len(data.attributes)}",
        f"Epsilon: {java_double(epsilon)}; minPoints: {min_points}",
        *more,
        "Distance-type: ",
        f"Number of generated clusters: {count}",
        f"Elapsed time: {str(round(seconds, 2)).removeprefix('0')}",
        "",
    ]
