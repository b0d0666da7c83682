"""Statistical tests of whether a shuffle is fair, and the lab's experiments."""
