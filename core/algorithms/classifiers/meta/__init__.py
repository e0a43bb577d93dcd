"""Classifiers that are built around other schemes."""
