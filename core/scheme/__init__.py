"""What every scheme shares: options, parsing, capabilities, the registry, base classes, and the shapes of models."""
