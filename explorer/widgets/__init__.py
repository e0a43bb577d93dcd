"""Controls that more than one tab or view can use."""
