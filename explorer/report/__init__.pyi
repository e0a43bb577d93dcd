from .window import show_report_window as show_report_window
