"""Decision trees, and the one structure that they share."""
