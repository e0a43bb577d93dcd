"""Comparing whole results: their table and curves, and running many at once."""
