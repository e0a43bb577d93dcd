from .curve.cost_benefit import CostBenefitWindow as CostBenefitWindow
from .curve.window import CurveWindow as CurveWindow
from .dendrogram import DendrogramWindow as DendrogramWindow
from .document import DocumentWindow as DocumentWindow
from .network import NetworkWindow as NetworkWindow
from .predicted_file import PredictedFileWindow as PredictedFileWindow
from .scatter.boundary_window import BoundaryWindow as BoundaryWindow
from .scatter.window import PlotWindow as PlotWindow
