"""Distance functions, and the search for nearest neighbours."""
