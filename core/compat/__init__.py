"""Weka's arithmetic in one place: its generator, sort order, tolerances, entropy, and number and date formats."""
