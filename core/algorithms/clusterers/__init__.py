"""The clusterers, the ways to test them, and the AddCluster filter."""
