"""Several results side by side: making them in one go, their table, and their curves in one plot."""
