"""Pinned answers: comparing them, varying them, and printing them as a handout."""
