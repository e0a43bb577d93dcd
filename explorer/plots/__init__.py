"""The plot matrix, the plot window and Visualize All. Only `canvas` and `axes` import pyqtgraph."""
