"""Comparing results: the window with their table and curves, and running many at once."""
