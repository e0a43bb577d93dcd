"""A document with its figures drawn. That is slow, so the window has it done in a worker."""

import struct
from collections.abc import Callable
from dataclasses import dataclass

from core.documents.blocks import Document, Figure, Heading
from core.figures.colours import ON_PAPER, Inks
from core.figures.export import image_bytes
from core.support import progress

DOTS_PER_PIXEL = 2.3  # figures are drawn finer than they are shown


@dataclass(frozen=True)
class Illustrated:
    document: Document
    images: list[bytes]
    """A PNG for each figure, in order."""

    @property
    def title(self) -> str:
        return next((block.text for block in self.document if isinstance(block, Heading)), "")

    @property
    def figures(self) -> list[Figure]:
        return [block for block in self.document if isinstance(block, Figure)]


def illustrated(write: Callable[..., Document], *arguments: object, inks: Inks = ON_PAPER) -> Illustrated:
    with progress.stage(0, 0.5):
        content = Illustrated(write(*arguments), [])
    with progress.stage(0.5, 1, "Drawing the figures"):
        for figure in (figures := content.figures):
            content.images.append(image_bytes(figure.picture, "png", inks))
            progress.report(len(content.images) / len(figures))
    return content


def png_size(png: bytes) -> tuple[int, int]:
    """In dots."""
    width, height = struct.unpack_from(">II", png, 16)
    return width, height
