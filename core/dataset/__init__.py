"""Attributes and the immutable table, with its statistics, edits, folds and matching of headers."""
