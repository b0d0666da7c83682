"""The game and the table behind a pin that was made from here.

A pin keeps only the request that the table was rewritten into. A guess at what that came from
counts only if it is rewritten into the very same request, so it cannot change the answer.
"""

import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from itertools import groupby, product

from deckgui.core.errors import InputError
from deckgui.core.table import Pile, Table
from deckgui.odds.language.rules import WrittenPile, written_piles
from deckgui.odds.on_table.from_here import from_here
from deckgui.odds.on_table.rewriting import SplitGroups, rule_text
from deckgui.odds.question import Question
from deckgui.odds.request import Request
from deckgui.odds.seating import PLAYERS


@dataclass(frozen=True)
class Position:
    """`request` is for a fresh deal."""

    request: Request
    table: Table

    def gives(self, pinned: Request) -> bool:
        with suppress(InputError):
            return self.table.is_dealt and from_here(self.request, self.table) == pinned
        return False


def known_cards(question: Question) -> dict[str, Pile]:
    """By the name of each pile, as places in the new deck."""
    places = question.cards.places
    return {pile.name: tuple(places[card] for card in pile.known) for pile in question.piles}


def position_of(pinned: Request, present: Position | None = None) -> Position | None:
    """None if no table gives the request. What is `present` is kept as far as it can be."""
    try:
        known = known_cards(Question(pinned))
    except InputError:
        return None
    guesses = _guesses(pinned, known, present) if any(known.values()) else ()
    return next((guess for guess in guesses if guess.gives(pinned)), None)


def _guesses(
    pinned: Request, known: dict[str, Pile], present: Position | None
) -> Iterator[Position]:
    plain = _without_known_cards(pinned)
    game = pinned.game
    in_use = [present.request] if present else []
    rules = [
        *(each.piles for each in in_use),
        *([game.piles] if game else ()),
        plain,
    ]
    questions = [each.question for each in in_use] + [*(game.questions.values() if game else ())]
    for piles in dict.fromkeys(rules):
        fresh = replace(pinned, piles=piles, held=(), out=())
        try:
            written = written_piles(fresh)
        except InputError:
            continue
        if [name for pile in written for name in pile.member_names] != list(known):
            continue
        tables = [_laid(pinned, written, known)]
        if present and present.request.piles == piles and present.table.deck == pinned.deck:
            tables.insert(0, present.table)
        # Only where a group was split are the question and the condition rewritten.
        has_group = any(pile.copies for pile in written)
        asked = [*questions * has_group, pinned.question]
        givens = [*(each.given for each in in_use if has_group), pinned.given]
        for table, question, given in product(tables, asked, givens):
            request = replace(fresh, question=question, given=given, held=table.held, out=table.out)
            yield Position(request, table)


def _without_known_cards(pinned: Request) -> str:
    """The piles' text, with `rival1` and `rival2` a group again."""
    if not pinned.piles.strip():
        return ""

    def stem_and_rule(pile: WrittenPile) -> tuple[str, str]:
        copies = f"{pile.copies} x" if pile.copies else ""
        words = (copies, str(pile.size or ""), rule_text(pile, pinned.piles, SplitGroups({}, 0)))
        return re.sub("[0-9]+$", "", pile.name), " ".join(filter(None, words))

    texts = []
    for (stem, rule), alike in groupby(written_piles(pinned), stem_and_rule):
        names = [pile.name for pile in alike]
        if names == WrittenPile(name=stem, copies=len(names)).member_names:
            texts.append(f"{stem}: {len(names)} x {rule}")
        else:
            texts += [f"{name}: {rule}" for name in names]
    return "; ".join(texts)


def _laid(pinned: Request, written: Sequence[WrittenPile], known: dict[str, Pile]) -> Table:
    """Cards that are out lie beside the piles, where they cannot be dealt again."""
    hands = list(known.values())
    is_one_hand = not pinned.piles.strip()
    are_hands = is_one_hand or ([pile.name for pile in written] == [PLAYERS] and all(hands))
    size = pinned.cards if is_one_hand else len(pinned.deck)
    aside = [pinned.out[at : at + size] for at in range(0, len(pinned.out), size)]
    table = Table.new(pinned.deck).stacked_for([*hands, *aside], () if are_hands else list(known))
    first = written[0]
    # After a mulligan, cards were put on the bottom.
    is_short = first.test and first.size and written_piles(pinned)[0].size != first.size
    return replace(table, kept=frozenset(table.names[:1])) if is_short else table
