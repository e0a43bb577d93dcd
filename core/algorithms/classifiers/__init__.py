"""Learners, in the folders of the chooser."""
