"""Plots and their figures, for the odds and the lab alike."""
