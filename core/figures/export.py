"""Pictures as PNG, SVG, PDF or JPEG. They are dark on white whatever the theme, since they go into reports."""

from pathlib import Path

from core import figures
from core.figures.colours import ON_PAPER, Inks
from core.figures.pictures import DrawnPicture, Picture
from core.support.errors import DataError, listed
from core.support.writing import FilePath, write_bytes

FORMATS = ("png", "svg", "pdf", "jpg")


def image_bytes(picture: Picture, image_format: str, inks: Inks = ON_PAPER) -> bytes:
    return picture.png.tobytes() if isinstance(picture, DrawnPicture) else figures.rendered(picture, image_format, inks)


def save_image(picture: Picture, path: FilePath) -> None:
    """The file's extension gives the format."""
    image_format = Path(path).suffix.lower().removeprefix(".").replace("jpeg", "jpg")
    if image_format not in FORMATS:
        raise DataError(f"Cannot tell what kind of image {Path(path).name} is. Pukeko saves {listed(FORMATS)}.")
    write_bytes(path, [image_bytes(picture, image_format)])
