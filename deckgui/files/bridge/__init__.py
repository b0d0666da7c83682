"""Reading and writing bridge deals.

`reading` picks the parser for a text: `pbn`, `lin`, `dotted` or `free_form`. Each yields a `Record`
of raw strings for every deal, and `records` checks it and makes a `Board`.

`writing` turns boards into the `Diagram`s of `hands`, for `pbn`, `lin` or the PDF `hand_record`.
"""
