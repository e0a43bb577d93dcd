"""Model files and workspace files. docs/saving.md describes the format."""
