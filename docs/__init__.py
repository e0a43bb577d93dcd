"""The manual. It installs as `explorer.manual`, for the Help window."""
