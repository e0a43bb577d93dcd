"""The one place that gives the version number."""

VERSION = "0.1.0"
