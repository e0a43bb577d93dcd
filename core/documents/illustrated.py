"""A document with its figures drawn. That is slow, so the window has it done in a worker."""

from collections.abc import Callable
from dataclasses import dataclass

from core.documents.blocks import Document, Figure
from core.figures.export import image_bytes

DOTS_PER_PIXEL = 1.9  # figures are drawn finer than they are shown


@dataclass(frozen=True)
class Illustrated:
    document: Document
    images: list[bytes]
    """A PNG for each figure, in order."""

    @property
    def figures(self) -> list[Figure]:
        return [block for block in self.document if isinstance(block, Figure)]


def illustrated(write: Callable[..., Document], *arguments: object) -> Illustrated:
    document = write(*arguments)
    return Illustrated(document, [image_bytes(block.picture, "png") for block in document if isinstance(block, Figure)])
