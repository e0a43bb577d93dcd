"""Filters that change rows, with the help of the class."""
