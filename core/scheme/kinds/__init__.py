"""The base class of each kind of scheme, and of what it learns."""
