"""The two engines, which take a `Problem` and give counts of its outcomes."""
