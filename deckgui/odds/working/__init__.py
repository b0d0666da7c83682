"""The working of an exact answer: its formula, derived from the bound question, and the words."""
