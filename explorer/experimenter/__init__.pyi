from .batch_dialog import BatchDialog as BatchDialog
from .curves_page import CurvesPage as CurvesPage
from .window import CompareWindow as CompareWindow
