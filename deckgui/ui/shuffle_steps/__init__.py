"""A shuffle, replayed on the felt."""
