"""Attributes, the immutable table, and its summary statistics."""
