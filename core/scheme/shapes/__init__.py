"""What a model can offer to be shown."""
