"""Transformations of data, in the folders of the chooser."""
