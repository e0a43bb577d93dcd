"""Several results side by side: their table, and their curves in one plot."""
