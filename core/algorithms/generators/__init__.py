"""Sources of made-up data."""
