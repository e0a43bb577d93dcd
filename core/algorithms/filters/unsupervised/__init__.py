"""Filters that do not look at the class."""
