"""The Viewer, in which data is edited by hand, and the dialog that starts a new data set."""
