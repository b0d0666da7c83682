"""Pinned answers: what can vary, working them out, naming them, and plotting them together."""
