"""Choosing, previewing and editing a deck."""
