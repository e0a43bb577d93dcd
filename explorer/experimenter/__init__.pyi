from .batch_dialog import BatchDialog as BatchDialog
from .compare_window import CompareWindow as CompareWindow
from .curves_page import CurvesPage as CurvesPage
