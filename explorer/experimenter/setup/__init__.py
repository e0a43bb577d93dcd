"""The Experimenter's Setup tab."""
