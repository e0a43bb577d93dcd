"""The Help window: the manual, and a reference of the schemes."""
