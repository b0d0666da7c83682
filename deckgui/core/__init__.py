"""Cards, decks and the table: frozen values and pure functions."""
