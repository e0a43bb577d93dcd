"""The Cluster tab."""
