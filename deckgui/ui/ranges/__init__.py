"""Poker ranges: the dialog in which they are typed, or painted on the grid of starting hands."""
