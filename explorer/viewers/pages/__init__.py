"""The pages beside the text of a result."""
