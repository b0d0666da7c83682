"""Teaching with the odds: hidden answers, deals by hand and lessons."""
