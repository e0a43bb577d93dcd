"""Pukeko's schemes as scikit-learn estimators."""

from core.estimators import *  # noqa: F403
