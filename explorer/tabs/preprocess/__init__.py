"""The Preprocess tab."""
