"""Explanations, comparisons and lab reports as plain data, and that data as text and HTML."""
