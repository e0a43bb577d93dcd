from .compare.batch_dialog import BatchDialog as BatchDialog
from .compare.curves_page import CurvesPage as CurvesPage
from .compare.window import CompareWindow as CompareWindow
from .curve_windows import (
    ChooseKWindow as ChooseKWindow,
    LearningCurveWindow as LearningCurveWindow,
    SweepWindow as SweepWindow,
)
from .window import ExperimenterWindow as ExperimenterWindow
