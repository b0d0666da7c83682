"""Pinned answers: comparing them, varying one of their numbers, and handouts."""
