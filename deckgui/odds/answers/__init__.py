"""Answering a request with the engines.

`run` binds it and lets the two engines take turns, while `notes` looks for parts that always or
never hold. They end in a `Result` (`result`).

`examples` draws deals with a chosen outcome, and `deal_sets` makes boards of those. `by_hand`
deals a few at a time, for watching.
"""
