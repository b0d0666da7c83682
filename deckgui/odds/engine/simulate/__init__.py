"""Monte Carlo simulation: `dealer` deals one seeded batch, and `tally` runs and counts them."""
