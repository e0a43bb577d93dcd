"""Loaders and savers: the names under which the command line converts files."""
