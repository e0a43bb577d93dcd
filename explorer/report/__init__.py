"""The lab report's window, and its PDF."""
