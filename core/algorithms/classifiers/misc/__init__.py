"""Classifiers that fit models and data together: one from a file, or a test set of another layout."""
