"""Fitting a sentence's meaning to a deal: the grammar's `it`, `of`, `own` and the like.

Each word of a meaning is a public method, which takes that word's arguments and raises InputError
if the deal has nothing that it could mean. The words build on one another, a class to a file:
`piles`, `cards`, `amounts`, `games`. `fitter.Fitter` has them all.
"""
