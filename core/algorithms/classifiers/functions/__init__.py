"""Classifiers that fit a formula."""
