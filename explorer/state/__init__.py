"""What all parts of the window share: the workspace, the theme and the settings."""
