"""Questions and deals as sentences of drop-downs. The window draws them; no text is parsed here.

    Term --reading--> Sentence --lines--> controls
    Term <--writing-- Sentence <--------- a control's callback

`sentence` and `controls` hold those values. `lines` lays out each clause with `clause_controls`
and `quantity_controls`, which offer what `options` allows for the deck (`deck_options`) and its
piles (`pile_options`). `piles` makes the same round trip for a `Deal`.
"""
