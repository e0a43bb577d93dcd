"""Classifiers that keep the training rows and do their work when asked to predict."""
