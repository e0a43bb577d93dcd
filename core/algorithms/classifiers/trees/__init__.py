"""Decision and regression trees, and random forests."""
