"""Start-up, the main window, and the saving and recovery of its work."""
