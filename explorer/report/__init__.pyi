from .exercise import ExerciseWindow as ExerciseWindow
from .window import show_report_window as show_report_window
