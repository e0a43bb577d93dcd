"""Plots, trees and the other windows that a tab opens."""
