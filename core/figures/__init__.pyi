from .drawing import rendered as rendered
