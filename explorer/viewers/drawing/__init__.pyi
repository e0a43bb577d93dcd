from .window import DrawingWindow as DrawingWindow
