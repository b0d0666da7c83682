"""Reading decks written as lines of text, such as `4 Name`.

`reader.read_list` runs these steps in order:

1. `lines` splits the text, and `playing_cards` takes it if it is like `AS KH`.
2. `known_formats` rewrites what certain programs export, `lines` strips bullets and markup, and
   `multi_card_lines` puts one card on each line.
3. `counts` finds each line's count, and `line_kinds` classifies the lines, with `headings`.
4. `names_only`, `size_headings` and `uncounted_lines` settle the lines that depend on the others.
5. `name_parts` takes sets and tags out of the names.
6. `sections` gives each card its zone and its headings' tags, and checks the totals.
"""
