"""Blackjack with a player.

`rules` has the totals and the choices, `gains` what each choice is worth, `advice` reads typed
cards for it, and `rounds` plays on the table.
"""
