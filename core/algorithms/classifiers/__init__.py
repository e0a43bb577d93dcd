"""The classifiers, in the folders of the chooser."""
