"""Threshold curves, and Cost/Benefit analysis."""
