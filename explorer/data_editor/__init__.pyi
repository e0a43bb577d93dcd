from .database_dialog import DatabaseDialog as DatabaseDialog
from .new_data import NewDataDialog as NewDataDialog
from .window import Viewer as Viewer
