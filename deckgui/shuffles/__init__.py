"""How cards move, where the numbers come from, and the named methods."""
