"""The odds of the cards as they lie on the table."""
