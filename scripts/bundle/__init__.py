"""The recipe of the self-contained folder, and the means of checking it."""
