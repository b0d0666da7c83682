"""Dealing at random in seeded batches, and tallying the outcomes."""
