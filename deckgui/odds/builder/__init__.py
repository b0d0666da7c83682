"""Questions and deals as sentences of drop-downs."""
