"""Counting every deal with integers, within a budget."""
