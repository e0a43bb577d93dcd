"""What a model file and a workspace file hold."""

from dataclasses import dataclass, field

from core.evaluation.steps import Step
from core.results.run import Run
from core.results.source import Source
from core.scheme.kinds.classifier import Classifier, Model

MODEL_SUFFIX, WORKSPACE_SUFFIX = ".model", ".pukeko"


@dataclass(frozen=True, eq=False)
class SavedModel:
    scheme: Classifier
    model: Model


@dataclass(frozen=True)
class Cover:
    """What the student says about the whole lab report, and which parts it has."""

    title: str = "Lab report"
    author: str = ""
    introduction: str = ""
    has_output: bool = True
    has_figures: bool = True
    has_working: bool = True


@dataclass(frozen=True, eq=False)
class SavedWorkspace:
    source: Source | None
    """The open data, with its steps and its class."""
    undone: tuple[Step, ...] = ()
    runs: tuple[Run, ...] = ()
    cover: Cover = field(default_factory=Cover)
