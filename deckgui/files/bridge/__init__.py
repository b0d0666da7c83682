"""Bridge deals as PBN, LIN and a printed hand record."""
