"""The Experimenter's Analyse tab."""
