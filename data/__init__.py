"""The sample data sets. Each file opens with its description and credit."""
