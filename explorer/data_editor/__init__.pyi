from .new_data import NewDataDialog as NewDataDialog
from .window import Viewer as Viewer
