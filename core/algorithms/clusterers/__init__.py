"""The clusterers: k-means, EM, farthest first and hierarchical."""
