"""Binding: checking a term against a deck and a deal, and compiling it to expressions."""
