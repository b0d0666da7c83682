"""Decks written as lines of text, such as `4 Name`. Start at `reader`."""
