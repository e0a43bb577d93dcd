"""Association rules: the items of a table, their large sets, and the rules that those give."""
