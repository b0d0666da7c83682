"""Counting every deal with integers, within a `budget`.

A count keeps a table of *rows*. Each stands for all the deals that the question cannot tell apart,
and has an integer weight. Cards that are alike to the question form `classes`, and places that it
reads alike form `segments`. `counting` uses the first algorithm that fits:

boards      showdowns over one board, by `matchups` of hands and `heads_up` for two players
listing     one unknown hand or board, read by a measure that no tracker follows well
sums        one sum
by_classes  piles of fixed sizes, with `pruning` of decided tests and `order` for `first`
walk        anything else, a card at a time, with `symmetry` between classes

The last two weigh a mulligan by `redraws`. Each returns `WeightedRows` (`distribution`), from
which example deals can be drawn (`backtracking`).
"""
