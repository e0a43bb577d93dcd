"""Filters that change columns, whatever the class."""
