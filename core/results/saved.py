"""What a model file and a workspace file hold."""

from dataclasses import dataclass, field

from core.documents.blocks import Table
from core.documents.maths import plain
from core.evaluation.modes import CrossValidation, SuppliedTestSet
from core.evaluation.steps import Step
from core.figures.pictures import DrawnPicture
from core.results.reports.classifier_output import ReportOptions
from core.results.run import Run
from core.results.source import Source
from core.scheme.base import Family, Scheme
from core.scheme.kinds.classifier import Classifier, Model

MODEL_SUFFIX, WORKSPACE_SUFFIX = ".model", ".pukeko"
SETUP_SUFFIX = ".experiment"


@dataclass(frozen=True, eq=False)
class SavedModel:
    scheme: Classifier
    model: Model


@dataclass(frozen=True, eq=False)
class KeptPlot:
    """A plot that the student has added to the lab report."""

    caption: str
    picture: DrawnPicture


@dataclass(frozen=True, eq=False)
class KeptTable:
    caption: str
    headings: tuple[str, ...]
    rows: tuple[tuple[str, ...], ...]

    @staticmethod
    def of(caption: str, table: Table) -> "KeptTable":
        return KeptTable(
            caption, tuple(map(plain, table.headings)), tuple(tuple(map(plain, row)) for row in table.rows)
        )


@dataclass(frozen=True)
class Cover:
    """What the student says about the whole lab report, and which parts it has."""

    title: str = "Lab report"
    author: str = ""
    introduction: str = ""
    has_output: bool = True
    has_figures: bool = True
    has_working: bool = False
    has_model: bool = False
    """Whether a classifier's output starts at the top, with the model, and not at the summary."""
    has_data: bool = True
    has_comparison: bool = True
    label: str = ""
    """The class of the ROC curves. Without it, the first."""
    conclusion: str = ""
    plots: tuple[KeptPlot | KeptTable, ...] = ()


@dataclass(frozen=True)
class MoreOptions:
    """The choices behind More options... in Classify."""

    report: ReportOptions = field(default_factory=ReportOptions)
    fold_models: bool = False
    keep_predictions: bool = True
    seed: int = CrossValidation.seed
    preserve_order: bool = False


@dataclass(frozen=True, eq=False)
class TabSettings:
    """What is chosen in one tab."""

    schemes: tuple[Scheme, ...] = ()
    controls: dict[str, str | bool] = field(default_factory=dict)
    """The test options, by their labels."""
    test_set: SuppliedTestSet | None = None
    more: MoreOptions | None = None
    ignored: tuple[str, ...] = ()


@dataclass(frozen=True, eq=False)
class SavedWorkspace:
    source: Source | None
    """The open data, with its steps and its class."""
    undone: tuple[Step, ...] = ()
    runs: tuple[Run, ...] = ()
    cover: Cover = field(default_factory=Cover)
    tabs: dict[Family, TabSettings] = field(default_factory=dict)
