"""An entry of a result list."""

from dataclasses import dataclass
from enum import Enum

from explorer.classify_job import RunOutput
from explorer.widgets.notice import Offer


class RunState(Enum):
    RUNNING = "running"
    DONE = "done"
    FAILED = "failed"
    STOPPED = "stopped"


@dataclass(eq=False)
class Run:
    title: str
    changes: str
    """The options that are not at their defaults."""
    setting: str
    """Which data, and how it was tested."""
    configuration: str
    text: str
    state: RunState = RunState.RUNNING
    output: RunOutput | None = None
    caveat: str = ""
    """Why the score may mislead. It is kept out of the text, which stays Weka's."""
    remedy: Offer | None = None

    @property
    def outcome(self) -> str:
        return self.output.headline if self.output else self.state.value
