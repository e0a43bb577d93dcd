"""Evaluating classifiers, clusterers and attribute selection: test modes, predictions, metrics and curves."""
