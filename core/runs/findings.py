"""What the API gives for a run of Cluster, Associate or Select attributes."""

from typing import Protocol

from core.documents.blocks import Document


class Findings(Protocol):
    """`core.report` and `core.working` take any of these."""

    @property
    def text(self) -> str: ...

    def working(self) -> Document: ...
