"""The two engines, `exact` and `simulate`, which take a `Problem` and count its outcomes.

A `problem` holds the piles to deal and the expressions to evaluate. Both engines count by an
integer key, and `outcomes` turns a key back into a number, a name or a pair.
"""
