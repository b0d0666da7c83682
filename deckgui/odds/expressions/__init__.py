"""What a question is bound to: integer arithmetic over measures of piles, evaluated on arrays.

The binder makes a typed `Value` (`values`) of each term, from the deck's `cards_in_play` and the
deal's `piles`. A value holds its read-back (`phrases`, `statements`) and an `Expression` (`tree`).
The tree's leaves are measures (`measure`), each of which reads one integer from a `selection` of
cards.

A measure reads whole batches of deals (`pile_batch`, `lookup`). The exact count follows it with a
`tracker` instead. Values that are not integers travel as `codes`.
"""
