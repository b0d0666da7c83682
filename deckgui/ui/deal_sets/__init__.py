"""Sets of deals: dealing one, paging through it, and its bridge files."""
