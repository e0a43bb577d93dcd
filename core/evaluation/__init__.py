"""Test modes, predictions, metrics and curves: numbers only."""
