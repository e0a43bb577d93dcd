"""Choosing a scheme, and editing its options."""
