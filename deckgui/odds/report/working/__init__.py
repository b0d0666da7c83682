"""The working of an exact answer: a formula, with each factor explained."""
