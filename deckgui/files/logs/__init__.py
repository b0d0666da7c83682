"""Reading logs of shuffles, however a program printed them. Start at `reading.read_log`.

1. `source` decodes the text, and `layouts` puts each card on one line.
2. `scanning` tries the `tokenisers`, which know `faces` and `bridge_hands`. For each, `labels`
   tells other words from cards, and the `scanner` makes `rows` of cards.
3. `candidates` drops `counters` from the rows, splits them into orders (`grouping`, which uses
   `orders` and `partial_deals`), and joins `multiword_cards`.
4. `choosing` picks the best candidate, or asks the user.
5. `repeats` drops new decks and shuffles shown twice. `inferred_deck` or `given_deck` gives the
   deck, and `deck_checks` checks it.

An order is the cards of one shuffle or deal, and its width is their number. It is whole if it holds
the entire deck. A kind is an index into a log's names, which copies of a card share. `log` holds
the result and the user's corrections.
"""
