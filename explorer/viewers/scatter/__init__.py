"""Scatter plots: the plot matrix, the plot window and the decision boundary."""
