"""The plot matrix, the plot window and Visualize All."""
