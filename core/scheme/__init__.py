"""What every scheme shares: options, command-line text, capabilities and the registry."""
