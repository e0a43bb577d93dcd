"""Attribute selection: evaluators give merits, and searches use them to choose attributes."""
