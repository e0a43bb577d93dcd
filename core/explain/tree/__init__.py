"""The working of any decision tree: its nodes, its pruning, and a row's path."""
