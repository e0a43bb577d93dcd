"""Filters that change rows, whatever the class."""
