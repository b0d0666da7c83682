"""The drop-downs for what a mulligan puts on the bottom of the deck."""

from dataclasses import replace

from deckgui.core.deck import MAX_CARDS
from deckgui.odds.builder.controls import Control, Label, Line, Setter, SpinBox, drop_down
from deckgui.odds.builder.deck_options import DeckOptions
from deckgui.odds.language.text.printing import write_term
from deckgui.odds.model.rules import EACH_BUT_THE_FIRST, EACH_REDRAW, Bottom
from deckgui.odds.model.term import Name, Term

_COUNTS: dict[Term | None, str] = {
    None: "no card",
    EACH_REDRAW: "a card for each mulligan",
    EACH_BUT_THE_FIRST: "a card for each mulligan but the first",
}
_USUAL_KEEPING = 3


def bottom_lines(
    bottom: Bottom | None, deck: DeckOptions, set_bottom: Setter[Bottom | None]
) -> list[Line]:
    """Return a line for how many cards go and, if any do, one for which."""
    now = bottom or Bottom(EACH_REDRAW)

    def set_count(count: Term | None) -> None:
        set_bottom(None if count is None else replace(now, count=count))

    def set_kind(kind: Term | None) -> None:
        keeping = now.keeping if now.kind else _USUAL_KEEPING
        set_bottom(replace(now, kind=kind, keeping=keeping if kind else 0))

    count = bottom.count if bottom else None
    typed = write_term(now.count)
    how_many = drop_down("Cards to bottom", count, set_count, _COUNTS, title=typed)
    lines = [Line([Label("then")], [how_many, Label("goes on the bottom")])]
    if bottom is None:
        return lines
    kinds: dict[Term | None, str] = {
        Name(kind): deck.noun(kind).many for kind in (*deck.tags, *deck.built_in_kinds)
    }
    kind = now.kind
    if isinstance(kind, Name) and (meant := deck.kind_meant(kind.word)):
        kind = Name(meant)
    at_random: dict[Term | None, str] = {None: "any cards, at random"}
    typed = write_term(kind) if kind else ""
    controls: list[Control] = [
        drop_down("Kind kept", kind, set_kind, at_random, kinds, title=typed)
    ]
    if kind:
        number = SpinBox(
            "How many kept",
            now.keeping,
            lambda n: set_bottom(replace(now, keeping=n)),
            0,
            MAX_CARDS,
        )
        controls = [Label("as near as can be to"), number, *controls]
    return [*lines, Line([Label("keeping")], controls)]
