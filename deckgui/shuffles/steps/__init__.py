"""One seeded shuffle, step by step, from the draws and moves of the shuffle itself."""
