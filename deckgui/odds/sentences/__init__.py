"""Questions and piles as sentences of drop-downs, read from their text and written back to it."""
