"""Bagging and RandomForest. They test themselves on the rows left out of each bag, so they sit above evaluation."""
