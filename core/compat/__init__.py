"""Weka's arithmetic in one place: its generator, sort order, tolerances, and number and date formats."""
