"""Filters that change columns, with the help of the class."""
