"""Results as text, in Weka's layout."""
