"""Questions about a hand: parsing, exact counting and simulation."""
